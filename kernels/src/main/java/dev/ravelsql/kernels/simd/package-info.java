/**
 * The kernels on the Vector API, for vectors of 128 to 512 bits. Code here that looks repetitive is so for a reason:
 *
 * <ul>
 *   <li>No vector is passed to a helper or returned from one. It would be boxed whenever C2 declined to inline the call.
 *   <li>Species and operators are constants. Other choices are branches inside the loop, which cost next to nothing.
 *   <li>Only operations that NEON and AVX2 both have are used. That rules out masked loads, {@code compress}, casts
 *       between long and double, and casts between bytes and a vector of two lanes.
 * </ul>
 */
package dev.ravelsql.kernels.simd;
