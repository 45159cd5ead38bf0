/**
 * No part of the API: anything here may change. {@code statement} runs one statement and owns what it borrows,
 * {@code catalog} turns names into tables, {@code table} stores those made by CREATE TABLE, {@code arrow} reads a
 * caller's Arrow data, {@code host} a caller's arrays, and {@code output} copies batches out of the engine's memory.
 */
package dev.ravelsql.engine.internal;
