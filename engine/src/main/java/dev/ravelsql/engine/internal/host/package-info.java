/** Presents a host's own arrays as a grid. */
package dev.ravelsql.engine.internal.host;
