package dev.ravelsql.jmh.query;

/** Where an engine reads its data from. No result is ever kept between runs. */
public enum Mode {
    /** From the files, anew each time. */
    STORE,
    /** From memory. */
    CACHED
}
