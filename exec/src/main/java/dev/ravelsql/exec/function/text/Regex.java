package dev.ravelsql.exec.function.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.text.ValueText;

/** A regular expression, compiled or refused. */
sealed interface Regex {
    int LONGEST = 1000;

    /** RE2/J writes out each {@code {n}} in full and has no limit of its own, so nested ones would exhaust the heap. */
    int LONGEST_WRITTEN_OUT = 4000;

    /** A counted repeat, and what precedes it if that may be more than one character or class. */
    Pattern REPEAT = Pattern.compile("([)*+?}]|\\\\E)?\\{(?:\\d+,)?(\\d+),?");

    String source();

    record Valid(String source, Pattern pattern) implements Regex {}

    record Invalid(String source, ErrorCode code, String message) implements Regex {}

    static Regex compile(String source, String options) {
        boolean literal = options.contains("l");
        if (source.length() > LONGEST || (!literal && lengthWrittenOut(source) > LONGEST_WRITTEN_OUT)) {
            return new Invalid(
                    source,
                    ErrorCode.LIMIT_EXCEEDED,
                    "A regular expression may have at most %d characters, and %d with its counted repeats written out."
                            .formatted(LONGEST, LONGEST_WRITTEN_OUT));
        }
        int flags = (options.lastIndexOf('i') > options.lastIndexOf('c') ? Pattern.CASE_INSENSITIVE : 0)
                | (options.contains("s") ? Pattern.DOTALL : 0);
        try {
            return new Valid(source, Pattern.compile(literal ? Pattern.quote(source) : source, flags));
        } catch (PatternSyntaxException e) {
            return new Invalid(
                    source,
                    ErrorCode.INVALID_ARGUMENT,
                    ValueText.quote(source) + " is not a regular expression: " + e.getDescription() + ".");
        }
    }

    /** An upper bound, which takes a repeated group to hold all that comes before it. */
    private static double lengthWrittenOut(String source) {
        double length = 0;
        int at = 0;
        for (Matcher repeat = REPEAT.matcher(source); repeat.find(); at = repeat.end()) {
            double count = Math.max(1, Double.parseDouble(repeat.group(2)));
            length += repeat.start() - at;
            length = repeat.group(1) == null ? length + count : length * count;
        }
        return length + source.length() - at;
    }
}
