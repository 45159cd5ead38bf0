/**
 * Versioned byte ranges from folders, zips, HTTP, S3 and GCS.
 *
 * <p>{@link dev.ravelsql.io.Storage} turns a location into an {@link dev.ravelsql.io.ObjectStore}, which outlives
 * queries. A query reads one object through an {@link dev.ravelsql.io.ObjectHandle}, and sees one version of it. An
 * object that does not exist is a result; every other failure is an error that names the key.
 */
package dev.ravelsql.io;
