package dev.ravelsql.tests.jvm;

import com.sun.management.ThreadMXBean;
import dev.ravelsql.cli.format.Format;
import dev.ravelsql.engine.Engine;
import dev.ravelsql.engine.Result;
import dev.ravelsql.engine.Row;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Takes a store. Reads it by a loop and in each streaming format, and prints the heap bytes of each second run. */
public final class MeasuredOutput {
    private MeasuredOutput() {}

    @FunctionalInterface
    private interface Reading {
        void read(Result result) throws IOException;
    }

    public static void main(String[] arguments) throws IOException {
        try (Engine engine = Engine.create()) {
            engine.attach("g", arguments[0]);
            measure(engine, MeasuredOutput::loop);
            for (Format format : List.of(Format.NONE, Format.CSV, Format.JSON)) {
                measure(engine, result -> format.write(result, Writer.nullWriter()));
            }
        }
    }

    private static void loop(Result result) {
        for (Row row : result) {
            if (row.getDouble("v") != row.getLong("x") % 10) {
                throw new AssertionError("a wrong value");
            }
        }
    }

    private static void measure(Engine engine, Reading reading) throws IOException {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long before = 0;
        for (int run = 0; run < 2; run++) {
            before = threads.getTotalThreadAllocatedBytes();
            try (Result result = engine.query("SELECT x, v FROM g")) {
                reading.read(result);
            }
        }
        System.out.println(threads.getTotalThreadAllocatedBytes() - before);
    }
}
