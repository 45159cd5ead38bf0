package dev.ravelsql.tests.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.tests.support.Oracle;
import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.tests.support.Rows;
import dev.ravelsql.testtpch.Tpch;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The 22 queries of TPC-H give DuckDB's answers from the same Parquet files. */
class TpchTest {
    private static final double SCALE = 0.01;

    @TempDir
    static Path folder;

    @RegisterExtension
    final Ravel ravel = new Ravel();

    static IntStream numbers() {
        return IntStream.rangeClosed(1, Tpch.QUERIES);
    }

    @ParameterizedTest(name = "query {0}")
    @MethodSource("numbers")
    void agreesWithDuckDb(int number) throws IOException, SQLException {
        try (Oracle oracle = new Oracle()) {
            List<String> statements =
                    new ArrayList<>(Tpch.in(folder, SCALE, oracle.connection()).views());
            statements.addAll(Tpch.query(number));
            // At this scale no part has the container that query 17 asks for.
            String sql = statements.removeLast().replace("Brand#23", number == 17 ? "Brand#13" : "Brand#23");
            for (String statement : statements) {
                oracle.execute(statement);
                ravel.execute(statement);
            }
            Rows expected = oracle.query(sql);
            assertThat(expected.rows()).isNotEmpty();
            assertThat(expected.rows().getFirst()).doesNotContain(Rows.Cell.of(null));
            ravel.query(sql).assertMatches(expected, sql);
        }
    }
}
