package dev.ravelsql.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A few cells of many cached chunks are read as one batch, which must change nothing but the speed. */
class CachedSeriesTest extends EngineFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM cells WHERE lat = $1 AND lon = $2",
                "SELECT month, sst FROM cells WHERE lat = $1 AND lon = $2 AND month % 3 > 0 ORDER BY month DESC",
                "SELECT * FROM cells WHERE lat BETWEEN $1 AND $1 + 4 AND lon IN ($2, $2 + 10) LIMIT 50",
                "SELECT month, max(sst), count(sst) FROM cells WHERE lat > $1 + 30 AND lon = $2 GROUP BY 1 ORDER BY 1",
                "SELECT lat, min(pressure) FROM cells WHERE lat > $1 AND lon = $2 GROUP BY 1 ORDER BY 1",
                "SELECT month, air_temp - lag(air_temp) OVER (PARTITION BY lat ORDER BY month) FROM cells WHERE lat <= $1 AND lon = $2 ORDER BY month, lat",
                "SELECT month, lat FROM cells WHERE lat < $1 AND lon = $2 AND sst > air_temp"
            })
    void givesTheSameRowsInTheSameOrderAsTheStore(String sql) {
        rows("ATTACH '" + OCEAN + "' AS ocean (REVALIDATE 'never', TABLES (cells (month, lat, lon)))");
        Row point = row("SELECT lat, lon FROM cells WHERE lat > 0 AND sst IS NOT NULL LIMIT 1");
        Supplier<List<String>> answer = () -> rows(sql, point.getDouble(0), point.getDouble(1)).stream()
                .map(Row::toString)
                .toList();
        rows("SET chunk_cache = '0'");
        List<String> fromStore = answer.get();
        assertThat(Set.copyOf(fromStore)).hasSizeGreaterThan(1);
        rows("RESET chunk_cache");
        assertThat(answer.get()).isEqualTo(fromStore);
        assertThat(answer.get()).isEqualTo(fromStore);
    }
}
