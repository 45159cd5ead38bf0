/**
 * Zarr's codecs. {@link dev.ravelsql.storage.zarr.codec.CodecChain} checks an array's list of them, and stacks a lazy
 * {@link dev.ravelsql.storage.zarr.codec.Bytes} for each on top of a chunk's stored bytes.
 */
package dev.ravelsql.storage.zarr.codec;
