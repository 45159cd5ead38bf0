package dev.ravelsql.kernels;

import dev.ravelsql.kernels.scalar.ScalarAggregate;
import dev.ravelsql.kernels.scalar.ScalarArithmetic;
import dev.ravelsql.kernels.scalar.ScalarCompare;
import dev.ravelsql.kernels.scalar.ScalarMoments;
import dev.ravelsql.kernels.scalar.ScalarSelect;
import dev.ravelsql.kernels.scalar.ScalarShuffle;
import dev.ravelsql.kernels.scalar.ScalarUnpack;
import dev.ravelsql.kernels.simd.SimdAggregate;
import dev.ravelsql.kernels.simd.SimdArithmetic;
import dev.ravelsql.kernels.simd.SimdCompare;
import dev.ravelsql.kernels.simd.SimdMoments;
import dev.ravelsql.kernels.simd.SimdSelect;
import dev.ravelsql.kernels.simd.SimdShuffle;
import dev.ravelsql.kernels.simd.SimdUnpack;
import dev.ravelsql.kernels.simd.Species;
import java.nio.ByteOrder;

/** The kernels that this JVM runs fastest. {@code -Dravel.simd=false} chooses the scalar ones. */
public final class Kernels {
    private static final boolean SIMD = simdIsUsable();

    public static final Shuffle SHUFFLE = SIMD ? new SimdShuffle() : new ScalarShuffle();
    public static final Unpack UNPACK = SIMD ? new SimdUnpack() : new ScalarUnpack();
    public static final Compare COMPARE = SIMD ? new SimdCompare() : new ScalarCompare();
    public static final Select SELECT = SIMD ? new SimdSelect() : new ScalarSelect();
    public static final Arithmetic ARITHMETIC = SIMD ? new SimdArithmetic() : new ScalarArithmetic();
    public static final Aggregate AGGREGATE = SIMD ? new SimdAggregate() : new ScalarAggregate();
    public static final Moments MOMENTS = SIMD ? new SimdMoments() : new ScalarMoments();

    private Kernels() {}

    /** The width comes last, because asking for it loads the vector module's classes. */
    private static boolean simdIsUsable() {
        return Boolean.parseBoolean(System.getProperty("ravel.simd", "true"))
                && ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()
                && hasOptimizingCompiler()
                && ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN)
                && Species.bits() >= 128;
    }

    /** Only C2 makes vector instructions. HotSpot names its mode here, which spares loading the management beans. */
    private static boolean hasOptimizingCompiler() {
        String mode = System.getProperty("java.vm.info", "");
        return !mode.contains("interpreted mode") && !mode.contains("emulated-client");
    }
}
