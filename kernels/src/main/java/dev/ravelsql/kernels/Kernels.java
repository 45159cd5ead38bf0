package dev.ravelsql.kernels;

import dev.ravelsql.kernels.scalar.ScalarAggregate;
import dev.ravelsql.kernels.scalar.ScalarArithmetic;
import dev.ravelsql.kernels.scalar.ScalarCompare;
import dev.ravelsql.kernels.scalar.ScalarSelect;
import dev.ravelsql.kernels.scalar.ScalarShuffle;
import dev.ravelsql.kernels.scalar.ScalarUnpack;

/** The kernels that this JVM runs fastest. */
public final class Kernels {
    public static final Shuffle SHUFFLE = new ScalarShuffle();
    public static final Unpack UNPACK = new ScalarUnpack();
    public static final Compare COMPARE = new ScalarCompare();
    public static final Select SELECT = new ScalarSelect();
    public static final Arithmetic ARITHMETIC = new ScalarArithmetic();
    public static final Aggregate AGGREGATE = new ScalarAggregate();

    private Kernels() {}
}
