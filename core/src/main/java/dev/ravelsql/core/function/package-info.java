/**
 * How the planner meets functions without running them itself: it binds calls through a
 * {@link dev.ravelsql.core.function.FunctionCatalog} and folds constants through an
 * {@link dev.ravelsql.core.function.Evaluator}. The {@code exec} module implements both.
 */
package dev.ravelsql.core.function;
