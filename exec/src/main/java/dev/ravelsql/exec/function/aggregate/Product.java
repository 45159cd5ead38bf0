package dev.ravelsql.exec.function.aggregate;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.Accumulator;
import java.util.List;

/** The product of DOUBLE values. */
final class Product implements Accumulator {
    private static final int PRODUCT = 1;

    @Override
    public int fields() {
        return 2;
    }

    @Override
    public void add(States states, int group, List<Vector> arguments, int lane, long times) {
        double value = arguments.getFirst().getDouble(lane);
        if (!Double.isNaN(value)) {
            multiply(states, group, times == 1 ? value : Math.pow(value, (double) times));
        }
    }

    private static void multiply(States states, int group, double factor) {
        double before = CountedState.count(states, group) == 0 ? 1 : CountedState.getDouble(states, PRODUCT, group);
        CountedState.setDouble(states, PRODUCT, group, before * factor);
        CountedState.addCount(states, group, 1);
    }

    @Override
    public void merge(States into, int intoGroup, States from, int fromGroup) {
        if (CountedState.count(from, fromGroup) > 0) {
            multiply(into, intoGroup, CountedState.getDouble(from, PRODUCT, fromGroup));
        }
    }

    @Override
    public void finish(States states, int group, Vector result, int lane) {
        result.setDouble(
                lane,
                CountedState.count(states, group) == 0 ? Double.NaN : CountedState.getDouble(states, PRODUCT, group));
    }
}
