package dev.ravelsql.tests.differential;

import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Makes grids whose axes nearly agree: each is equal to a common one, or shifted, cut short, reversed or shuffled, and
 * may hold a duplicate or a NULL. Every table has the variables {@code v}, a real, {@code n}, an integer, and {@code w}.
 */
final class RelatedGrids {
    /** Each table's axes. {@code t} is a time, {@code h} an hour of the day, and {@code ahead} hours after {@code t}. */
    static final Map<String, List<String>> AXES = Map.of(
            "air", List.of("t", "y", "x"),
            "sea", List.of("t", "y", "x"),
            "mask", List.of("y", "x"),
            "normal", List.of("h", "y", "x"),
            "forecast", List.of("t", "ahead", "y", "x"),
            "aloft", List.of("t", "z", "y", "x"),
            "sites", List.of("id"));

    private static final int HOURS_A_STEP = 6;
    private static final List<Encoding> REALS = List.of(Encoding.FLOAT32, Encoding.FLOAT64, Encoding.PACKED_INT16);

    private final Dice dice;
    private final RandomGrids random;
    private final Map<String, Integer> lengths;
    private final Map<String, Grid> grids = new TreeMap<>();

    /** {@code side} is about the length of {@code y} and {@code x}. */
    RelatedGrids(Dice dice, int side) {
        this.dice = dice;
        this.random = new RandomGrids(dice);
        this.lengths = Map.of(
                "t",
                dice.between(3, 7),
                "y",
                dice.between(side - 2, side),
                "x",
                dice.between(side - 1, side + 2),
                "h",
                24 / HOURS_A_STEP,
                "ahead",
                2,
                "z",
                2,
                "id",
                dice.between(3, 12));
        new TreeMap<>(AXES).forEach((name, axes) -> grids.put(name, grid(axes)));
    }

    Map<String, Grid> grids() {
        return grids;
    }

    /** Whether no two cells of the table have the same coordinates. */
    boolean hasUniqueCoordinates(String table) {
        return grids.get(table).variables().stream()
                .filter(variable -> AXES.get(table).contains(variable.name()))
                .allMatch(axis -> cells(axis).distinct().count() == cells(axis).count());
    }

    private static DoubleStream cells(Variable axis) {
        return LongStream.range(0, axis.dimensions().getFirst().length()).mapToDouble(axis.cells());
    }

    private Grid grid(List<String> axes) {
        List<Variable> variables = new ArrayList<>((dice.oneIn(3) ? dice.shuffled(axes) : axes)
                .stream().map(this::axis).toList());
        List<Dimension> dimensions =
                variables.stream().map(axis -> axis.dimensions().getFirst()).toList();
        if (axes.contains("id")) {
            variables.add(scattered("y", dimensions));
            variables.add(scattered("x", dimensions));
        } else if (axes.size() > 2) {
            variables.add(random.data(
                    "lat",
                    dice.pick(REALS),
                    dimensions.stream()
                            .filter(dimension -> AXES.get("mask").contains(dimension.name()))
                            .toList()));
        }
        variables.add(random.data("v", dice.pick(REALS), dimensions));
        variables.add(random.data("n", dice.pick(List.of(Encoding.INT8, Encoding.INT32, Encoding.INT64)), dimensions));
        variables.add(random.data(
                "w",
                dice.pick(List.of(Encoding.TEXT, Encoding.TIME, Encoding.BOOLEAN, Encoding.MASKED_INT16)),
                dimensions));
        return new Grid(dimensions, variables);
    }

    private Variable axis(String name) {
        int common = lengths.get(name);
        boolean differs = common > 2 && dice.oneIn(3);
        int first = differs ? dice.between(-1, 1) : 0;
        int length = differs ? common + dice.between(-1, 2) : common;
        List<Double> cells = new ArrayList<>(IntStream.range(first, first + length)
                .mapToObj(i -> i * step(name))
                .toList());
        if (dice.oneIn(14)) {
            cells.set(dice.between(0, length - 1), dice.pick(cells));
        }
        Encoding encoding = encoding(name);
        if (encoding.holdsNull() && dice.oneIn(8)) {
            cells.set(dice.between(0, length - 1), Double.NaN);
        }
        List<Double> ordered = dice.pick(List.of(cells, cells, cells, cells.reversed(), dice.shuffled(cells)));
        return random.stored(Variable.coordinate(new Dimension(name, length), encoding, i -> ordered.get((int) i)));
    }

    /** Places on an axis, just off its ends, or missing. */
    private Variable scattered(String axis, List<Dimension> dimensions) {
        int count = dimensions.getFirst().length();
        List<Double> cells = dice.some(
                count, count, () -> dice.oneIn(10) ? Double.NaN : dice.between(-1, lengths.get(axis)) * step(axis));
        return random.stored(Variable.of(axis, encoding(axis), dimensions, i -> cells.get((int) i)));
    }

    private static double step(String axis) {
        return switch (axis) {
            case "t", "h", "ahead" -> HOURS_A_STEP;
            case "y", "x" -> 0.25;
            default -> 1;
        };
    }

    private Encoding encoding(String axis) {
        return switch (axis) {
            case "t" -> Encoding.TIME;
            case "y", "x" -> dice.oneIn(5) ? Encoding.FLOAT64 : Encoding.FLOAT32;
            default -> Encoding.INT64;
        };
    }

    @Override
    public String toString() {
        return grids.entrySet().stream().map(Map.Entry::toString).collect(Collectors.joining("\n"));
    }
}
