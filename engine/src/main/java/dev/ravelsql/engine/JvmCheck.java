package dev.ravelsql.engine;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.util.MemoryUtil;

/** Finds a JVM that Ravel can't run in before a class fails to load with a less helpful error. */
final class JvmCheck {
    private JvmCheck() {}

    static void forEngine() {
        // Arrow logs through SLF4J, which complains on standard error if the host has chosen no logger.
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
        List<String> missing = new ArrayList<>();
        if (!allowsNativeAccess()) {
            missing.add("--enable-native-access=ALL-UNNAMED");
        }
        if ("deny".equals(System.getProperty("sun.misc.unsafe.memory.access"))) {
            missing.add("--sun-misc-unsafe-memory-access=allow");
        }
        if (!missing.isEmpty()) {
            throw new RavelException(
                    ErrorCode.JVM_CONFIGURATION,
                    "Ravel can't use off-heap memory in this JVM. Start it with " + String.join(" ", missing));
        }
    }

    /** Without this flag Arrow fails later, when a batch is written or sent, and does not say why. */
    static void forArrow() {
        if (!Object.class.getModule().isOpen("java.nio", MemoryUtil.class.getModule())) {
            throw new RavelException(
                    ErrorCode.JVM_CONFIGURATION,
                    "Arrow output needs a JVM started with --add-opens=java.base/java.nio=ALL-UNNAMED");
        }
    }

    @SuppressWarnings("restricted")
    private static boolean allowsNativeAccess() {
        try {
            var _ = MemorySegment.NULL.reinterpret(0);
            return true;
        } catch (IllegalCallerException _) {
            return false;
        }
    }
}
