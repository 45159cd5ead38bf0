/**
 * Joins. One side is built into something that can be searched, and the other, the probe side, streams past it.
 *
 * <p>A {@link dev.ravelsql.exec.join.Matcher} finds the pairs whose keys agree, and a
 * {@link dev.ravelsql.exec.join.ProbeCursor} applies the other conditions and the join's kind. Keys are looked up once
 * per point of their own axes, and pairs keep the probe batch's box wherever most of its cells have a partner, so a grid
 * that is joined to a table stays a grid.
 */
package dev.ravelsql.exec.join;
