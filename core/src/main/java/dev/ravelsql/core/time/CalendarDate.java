package dev.ravelsql.core.time;

/** A day as some {@link Calendar} names it. Years are astronomical: the one before 1 is 0. */
public record CalendarDate(int year, int month, int day) {}
