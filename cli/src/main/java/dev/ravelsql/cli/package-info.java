/**
 * The {@code ravel} command. {@link dev.ravelsql.cli.Main} reads the flags, a script runner feeds statements to the
 * engine as they arrive, and the {@code format} package writes their results.
 */
package dev.ravelsql.cli;
