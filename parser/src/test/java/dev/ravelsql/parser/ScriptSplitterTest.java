package dev.ravelsql.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.error.RavelException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ScriptSplitterTest {
    @Test
    void splitsOnlyAtSemicolonsThatAreTokens() {
        assertThat(ScriptSplitter.split("a ';😀';; /* ; /* ; */ ; */ b \";\" -- ;\n; -- c\n;d"))
                .extracting(piece -> piece.text().strip())
                .containsExactly("a ';😀';", "/* ; /* ; */ ; */ b \";\" -- ;\n;", "d");
    }

    @Test
    void errorsGetTheScriptsPositions() {
        ScriptPiece second = ScriptSplitter.split("SELECT\n'😀'; SELECT )").getLast();
        assertThatThrownBy(() -> SqlParser.parse(second.text()))
                .isInstanceOfSatisfying(
                        RavelException.class,
                        error -> assertThat(second.locate(error).position()).contains(new Position(2, 13)));
    }

    @Test
    void howTextArrivesMakesNoDifference() {
        Random random = new Random(7);
        String alphabet = "a;; \n'\"--/*/*";
        for (int round = 0; round < 5_000; round++) {
            String script = random.ints(30, 0, alphabet.length())
                    .mapToObj(i -> alphabet.substring(i, i + 1))
                    .collect(Collectors.joining());
            ScriptSplitter splitter = new ScriptSplitter();
            List<ScriptPiece> pieces = new ArrayList<>();
            for (int from = 0; from < script.length(); ) {
                int to = Math.min(script.length(), from + 1 + random.nextInt(4));
                pieces.addAll(splitter.add(script.substring(from, to)));
                from = to;
            }
            splitter.finish().ifPresent(pieces::add);
            assertThat(pieces).as(script).isEqualTo(ScriptSplitter.split(script));
        }
    }

    @Test
    void endlessStatementIsRefused() {
        ScriptSplitter splitter = new ScriptSplitter();
        assertThat(splitter.add("'" + "x".repeat(SqlParser.MAX_LENGTH))).isEmpty();
        assertThat(splitter.isMidStatement()).isTrue();
        assertThatThrownBy(() -> splitter.add("x")).hasMessageContaining("limit");
    }
}
