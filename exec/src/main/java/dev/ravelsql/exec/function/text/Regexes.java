package dev.ravelsql.exec.function.text;

import static dev.ravelsql.core.type.IntegerType.BIGINT;
import static dev.ravelsql.core.type.Primitive.BOOLEAN;
import static dev.ravelsql.core.type.Primitive.VARCHAR;
import static java.util.Objects.requireNonNull;

import com.google.re2j.Matcher;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.exec.function.Call;
import dev.ravelsql.exec.function.Lane;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;

/** The functions of regular expressions, on RE2/J, which matches in linear time. */
final class Regexes {
    private Regexes() {}

    static ScalarFunction matches(Call call, boolean whole) {
        DataType[] parameters = call.optional(2, VARCHAR, VARCHAR, VARCHAR);
        return bind(
                call,
                BOOLEAN,
                parameters,
                options(call, 2),
                (lane, matcher) -> lane.setBoolean(whole ? matcher.matches() : matcher.find()));
    }

    static ScalarFunction extract(Call call) {
        DataType[] parameters = call.optional(2, VARCHAR, VARCHAR, BIGINT, VARCHAR);
        return bind(call, VARCHAR, parameters, options(call, 3), (lane, matcher) -> {
            long group = lane.argumentCount() > 2 ? lane.integer(2) : 0;
            if (group < 0 || group > matcher.groupCount()) {
                noSuchGroup(lane, group);
            } else {
                lane.setString(matcher.find() ? group(matcher, (int) group) : "");
            }
        });
    }

    static ScalarFunction replace(Call call) {
        DataType[] parameters = call.optional(3, VARCHAR, VARCHAR, VARCHAR, VARCHAR);
        String options = options(call, 3);
        boolean all = options.contains("g");
        return bind(call, VARCHAR, parameters, options, (lane, matcher) -> replace(lane, matcher, all));
    }

    private static void replace(Lane lane, Matcher matcher, boolean all) {
        String text = lane.string(0);
        String template = lane.string(2);
        StringBuilder result = new StringBuilder();
        int copied = 0;
        boolean first = true;
        while ((first || all) && matcher.find()) {
            boolean emptyAfterMatch = !first && matcher.end() == copied;
            if (emptyAfterMatch || splitsCharacter(text, matcher.start())) {
                continue;
            }
            if (!expand(lane, template, matcher, result.append(text, copied, matcher.start()))) {
                return;
            }
            copied = matcher.end();
            first = false;
        }
        lane.setString(result.append(text, copied, text.length()).toString());
    }

    private static boolean splitsCharacter(String text, int at) {
        return at < text.length() && Character.isLowSurrogate(text.charAt(at));
    }

    /** Appends the replacement for one match, and tells whether the lane is still sound. */
    private static boolean expand(Lane lane, String template, Matcher matcher, StringBuilder result) {
        for (int at = 0; at < template.length(); at++) {
            char next = template.charAt(at) == '\\' && at + 1 < template.length() ? template.charAt(at + 1) : ' ';
            if (next < '0' || next > '9') {
                result.append(template.charAt(next == '\\' ? at++ : at));
            } else if (next - '0' > matcher.groupCount()) {
                noSuchGroup(lane, next - '0');
                return false;
            } else {
                result.append(group(matcher, next - '0'));
                at++;
            }
            if (!lane.allowsText(result.length())) {
                return false;
            }
        }
        return true;
    }

    private static String group(Matcher matcher, int group) {
        return Objects.requireNonNullElse(matcher.group(group), "");
    }

    private static void noSuchGroup(Lane lane, long group) {
        lane.fail(ErrorCode.INVALID_ARGUMENT, () -> "The regular expression has no group " + group + ".");
    }

    private static String options(Call call, int index) {
        String options =
                call.count() > index ? call.constantText(index, "options").orElse("") : "";
        if (!options.chars().allMatch(option -> "cilsg".indexOf(option) >= 0)) {
            throw new RavelException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The options of " + call.name() + " are c, i, l, s and g, not " + ValueText.quote(options) + ".");
        }
        return options;
    }

    private static ScalarFunction bind(
            Call call, DataType result, DataType[] parameters, String options, BiConsumer<Lane, Matcher> function) {
        // Patterns are nearly always constant, so the last one compiled is the whole cache.
        AtomicReference<Regex> last = new AtomicReference<>(Regex.compile("", options));
        return call.byLane(
                result,
                lane -> {
                    String source = lane.string(1);
                    Regex regex = requireNonNull(last.get());
                    if (!regex.source().equals(source)) {
                        regex = Regex.compile(source, options);
                        last.set(regex);
                    }
                    switch (regex) {
                        case Regex.Valid valid ->
                            function.accept(lane, valid.pattern().matcher(lane.string(0)));
                        case Regex.Invalid invalid -> lane.fail(invalid.code(), invalid::message);
                    }
                },
                parameters);
    }
}
