/**
 * Loops over native memory segments. Each family is an interface with a scalar and a Vector API implementation, and
 * {@link dev.ravelsql.kernels.Kernels} picks one of the two for the life of the JVM.
 *
 * <p>A kernel works on {@code n} lanes, from lane 0 unless it takes an offset, writes nothing past them and allocates
 * nothing. Offsets count lanes unless their names say bytes. Segments need no alignment.
 *
 * <p>A float that is NaN is missing. A truth is one byte: 0 for false, 1 for unknown and -1 for true. A mask is a run
 * of truths, and a lane of it is set when its byte is negative.
 */
package dev.ravelsql.kernels;
