package dev.ravelsql.tests.jvm;

import com.sun.management.ThreadMXBean;
import dev.ravelsql.engine.Engine;
import dev.ravelsql.engine.Result;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Takes a store and queries of one number each. Prints each number, and the heap bytes that a second run allocated. */
public final class MeasuredScan {
    private MeasuredScan() {}

    public static void main(String[] arguments) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        try (Engine engine = Engine.create()) {
            engine.query("SET memory_limit = '128MB'").close();
            engine.attach("g", arguments[0]);
            for (String sql : List.of(arguments).subList(1, arguments.length)) {
                // Until they are compiled, vector loops allocate.
                answer(engine, sql);
                long before = threads.getTotalThreadAllocatedBytes();
                double answer = answer(engine, sql);
                System.out.println(answer + " | " + (threads.getTotalThreadAllocatedBytes() - before));
            }
        }
    }

    private static double answer(Engine engine, String sql) {
        try (Result result = engine.query(sql)) {
            return result.iterator().next().getDouble(0);
        }
    }
}
