package dev.ravelsql.cli;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/**
 * The launcher filters what the JVM says as it starts, and parks the real standard error on another descriptor. Taking
 * that back keeps the command's own messages in order with its results.
 */
final class StandardError {
    private static final int DESCRIPTOR = 2;

    private StandardError() {}

    @SuppressWarnings("restricted")
    static void reclaim() {
        Integer parked = Integer.getInteger("ravel.stderr");
        if (parked == null) {
            return;
        }
        Linker linker = Linker.nativeLinker();
        MethodHandle dup2 = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("dup2"), FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT));
        try {
            // If this fails, messages still arrive, through the filter.
            int _ = (int) dup2.invokeExact(parked.intValue(), DESCRIPTOR);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
