/**
 * The kernels as plain loops. They are the reference for their SIMD twins, which extend them: a twin inherits the loops
 * that vectors can't speed up, and leaves the lanes after its last whole vector to the protected methods here.
 */
package dev.ravelsql.kernels.scalar;
