/**
 * A syntax tree to a physical plan.
 *
 * <pre>
 * Query --bind--> PlanNode --rule--> PlanNode --explain--> text
 * </pre>
 *
 * {@link dev.ravelsql.planner.bind.QueryBinder} resolves names and types, and writes the plainest plan that is right.
 * As it goes, {@link dev.ravelsql.planner.decorrelate} turns subqueries that use an outer row into joins.
 * {@link dev.ravelsql.planner.rule.Optimizer} rewrites it with small rules, among them those that exploit a grid's
 * axes, and orders joins by the guesses of {@link dev.ravelsql.planner.cost.Estimator}. The planner runs no function
 * itself: it asks core's function catalog and evaluator.
 */
package dev.ravelsql.planner;
