/** Internal: presents a host's own arrays as a grid. */
package dev.ravelsql.engine.host;
