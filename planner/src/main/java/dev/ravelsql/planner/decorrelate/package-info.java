/**
 * Turns a subquery that uses its outer row into a join.
 *
 * <p>The binder writes each use of the outer row as an {@link dev.ravelsql.planner.expression.Expr.Parameter}.
 * {@link dev.ravelsql.planner.decorrelate.Decorrelator} pulls the conditions that hold them up into the join. Below a
 * step that they can't pass, it runs the subquery for all distinct outer values at once, as in Neumann and Kemper's
 * "Unnesting Arbitrary Queries" (2015). Inner subqueries go first, so one never meets another.
 */
package dev.ravelsql.planner.decorrelate;
