/**
 * Windows whose partitions are lines of cells along one axis of a grid.
 *
 * <p>A <em>step</em> is a place on that axis, counted in the window's order. A morsel is a <em>tile</em> of the other
 * axes, followed along the steps a <em>slab</em> at a time, together with the steps before and after that its frames
 * reach. Each step's cells lie next to each other, so a shift is an offset, and an aggregate advances a whole
 * <em>strip</em> of cells with one call.
 */
package dev.ravelsql.exec.window.grid;
