package dev.ravelsql.kernels;

/** IEEE 754 arithmetic on two floats. */
public enum Operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE
}
