/**
 * Arrow data as tables. {@link dev.ravelsql.engine.internal.arrow.ArrowRows} reads one record batch where it lies, and is open to
 * connectors; the two tables here present a caller's vectors and a caller's stream.
 */
@org.jspecify.annotations.NullMarked
package dev.ravelsql.engine.internal.arrow;
