package dev.ravelsql.planner.plan;

/** A column of the input to order by. */
public record SortKey(int column, boolean descending, boolean nullsFirst) {}
