/**
 * Guesses at how many rows each step gives, and the search for the order of joins that they make cheapest. They come
 * from tables' statistics and grids' shapes, never from reading data. A bad guess costs time, and changes no answer.
 */
package dev.ravelsql.planner.cost;
