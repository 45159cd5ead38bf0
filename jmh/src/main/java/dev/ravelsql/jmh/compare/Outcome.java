package dev.ravelsql.jmh.compare;

/** A query's time, and its answer. */
record Outcome(double millis, Answer answer) {}
