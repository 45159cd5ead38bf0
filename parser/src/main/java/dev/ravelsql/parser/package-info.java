/**
 * SQL text to an immutable syntax tree.
 *
 * <p>{@link dev.ravelsql.parser.ScriptSplitter} cuts a script into statements, and {@link
 * dev.ravelsql.parser.SqlParser} turns each into a {@link dev.ravelsql.parser.tree.Statement}. The tree knows nothing
 * of tables or types, and no ANTLR class appears in it.
 */
package dev.ravelsql.parser;
