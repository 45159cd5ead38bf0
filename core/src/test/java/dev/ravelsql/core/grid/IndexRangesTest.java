package dev.ravelsql.core.grid;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Checks ranges against the plain list of their positions. */
class IndexRangesTest {
    @Test
    void agreesWithAListOfPositions() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            double density = random.nextDouble();
            List<Long> positions = LongStream.range(0, 40)
                    .filter(_ -> random.nextDouble() < density)
                    .boxed()
                    .toList();
            IndexRanges ranges = rangesOf(positions);
            long start = random.nextInt(42);
            long end = start + random.nextInt(42);
            List<Long> inside = positions.stream()
                    .filter(position -> position >= start && position < end)
                    .toList();

            assertThat(listOf(ranges)).isEqualTo(positions);
            assertThat(ranges.countBefore(start))
                    .isEqualTo(positions.stream()
                            .filter(position -> position < start)
                            .count());
            assertThat(ranges.within(start, end)).isEqualTo(rangesOf(inside));
            assertThat(listOf(ranges.ordinalsOf(rangesOf(inside))))
                    .isEqualTo(inside.stream()
                            .map(position -> (long) positions.indexOf(position))
                            .toList());
        }
    }

    @Test
    void joinsRangesThatTouch() {
        assertThat(rangesOf(List.of(3L, 4L, 5L, 9L))).hasToString("[3:6, 9:10]");
    }

    private static IndexRanges rangesOf(List<Long> positions) {
        IndexRanges.Builder builder = new IndexRanges.Builder();
        positions.forEach(position -> builder.add(position, position + 1));
        return builder.build();
    }

    private static List<Long> listOf(IndexRanges ranges) {
        return LongStream.range(0, ranges.count()).map(ranges::position).boxed().toList();
    }
}
