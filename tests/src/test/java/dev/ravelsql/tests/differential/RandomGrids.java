package dev.ravelsql.tests.differential;

import dev.ravelsql.tests.fixture.Compression;
import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Makes awkward grids. Numbers are small multiples of a quarter, so sums and products are exact in any order, and
 * groups and ties are the same in every engine.
 */
final class RandomGrids {
    private static final List<Encoding> ENCODINGS = List.of(Encoding.values());
    private static final List<Encoding> USUAL_AXES =
            List.of(Encoding.TIME, Encoding.FLOAT32, Encoding.FLOAT64, Encoding.INT64);
    private static final List<Encoding> USUAL_DATA = List.of(Encoding.FLOAT32, Encoding.FLOAT64, Encoding.PACKED_INT16);
    private static final int MOST_CHUNKS = 40;

    private final Dice dice;

    RandomGrids(Dice dice) {
        this.dice = dice;
    }

    /** A grid of roughly this many cells, or of one where the rank is 0. */
    Grid grid(int rank, int cells) {
        List<Dimension> dimensions = new ArrayList<>();
        double left = cells;
        for (int axis = 0; axis < rank; axis++) {
            int fair = (int) Math.ceil(Math.pow(left, 1.0 / (rank - axis)));
            int length = axis == rank - 1 ? fair : dice.oneIn(8) ? 1 : dice.between(Math.ceilDiv(fair, 3), 2 * fair);
            dimensions.add(new Dimension("d" + axis, length));
            left /= length;
        }
        dimensions = dice.shuffled(dimensions);
        List<Variable> variables = new ArrayList<>();
        for (Dimension dimension : dimensions) {
            if (!dice.oneIn(6)) {
                variables.add(coordinate(dimension));
            }
        }
        for (int i = dice.between(0, 2); i > 0 && rank > 1; i--) {
            List<Dimension> some = dice.shuffled(dimensions).subList(0, dice.between(dice.oneIn(5) ? 0 : 1, rank - 1));
            variables.add(data("c" + i, encoding(USUAL_AXES), some));
        }
        List<Integer> sharedChunks = chunks(dimensions);
        boolean alike = dice.oneIn(3);
        for (int i = dice.between(2, 5); i > 0; i--) {
            Variable variable = data(
                    "v" + i, encoding(USUAL_DATA), !alike && dice.oneIn(3) ? dice.shuffled(dimensions) : dimensions);
            variables.add(alike ? variable.chunked(sharedChunks) : variable);
        }
        return new Grid(dimensions, variables);
    }

    private Encoding encoding(List<Encoding> usual) {
        return dice.pick(dice.oneIn(2) ? usual : ENCODINGS);
    }

    private Variable coordinate(Dimension dimension) {
        Encoding encoding = encoding(USUAL_AXES);
        int length = dimension.length();
        List<Double> cells = new ArrayList<>();
        if (USUAL_AXES.contains(encoding) && !dice.oneIn(4)) {
            double step = encoding == Encoding.TIME
                    ? dice.pick(List.of(1, 6, 24, 250))
                    : encoding == Encoding.INT64 ? 1 : 0.25;
            IntStream.range(0, length).forEach(i -> cells.add((i - length / 3) * step));
        } else {
            IntStream.range(0, length).forEach(_ -> cells.add(cell(encoding)));
            cells.sort(null);
        }
        if (encoding.holdsNull() && dice.oneIn(4)) {
            cells.set(dice.between(0, length - 1), Double.NaN);
        }
        List<Double> ordered = dice.pick(List.of(cells, cells, cells.reversed(), dice.shuffled(cells)));
        return stored(Variable.coordinate(dimension, encoding, index -> ordered.get((int) index)));
    }

    Variable data(String name, Encoding encoding, List<Dimension> dimensions) {
        int nullOdds = dice.pick(List.of(2, 10, 1000, Integer.MAX_VALUE));
        double[] cells =
                new double[dimensions.stream().mapToInt(Dimension::length).reduce(1, Math::multiplyExact)];
        Arrays.setAll(cells, _ -> encoding.holdsNull() && dice.oneIn(nullOdds) ? Double.NaN : cell(encoding));
        Variable variable = stored(Variable.of(name, encoding, dimensions, index -> cells[(int) index]));
        int period = dice.between(1, 5);
        int phase = dice.between(0, period - 1);
        return dice.oneIn(3) ? variable.storing(chunk -> chunk % period != phase) : variable;
    }

    Variable stored(Variable variable) {
        return variable.chunked(chunks(variable.dimensions())).compressed(dice.pick(List.of(Compression.values())));
    }

    private List<Integer> chunks(List<Dimension> dimensions) {
        Map<Dimension, Integer> sizes = new HashMap<>();
        int budget = dice.pick(List.of(4, MOST_CHUNKS));
        for (Dimension dimension : dice.shuffled(dimensions)) {
            int length = dimension.length();
            int least = Math.ceilDiv(length, budget);
            int size = dice.pick(List.of(least, length, dice.between(least, length + 2)));
            sizes.put(dimension, size);
            budget /= Math.ceilDiv(length, size);
        }
        return dimensions.stream().map(sizes::get).toList();
    }

    private double cell(Encoding encoding) {
        return switch (encoding) {
            case BOOLEAN -> dice.between(0, 1);
            case TEXT -> dice.between(0, Encoding.WORDS.size() - 1);
            case TIME -> dice.between(-40, 80) * 31;
            case UINT8, UINT16, UINT32, UINT64 -> dice.oneIn(10) ? 200 : dice.between(0, 12);
            case INT8, INT16, INT32, INT64, MASKED_INT16 -> dice.between(-12, 12);
            case FLOAT32, FLOAT64, BIG_ENDIAN_FLOAT32, PACKED_INT16 -> dice.between(-40, 40) / 4.0;
        };
    }
}
