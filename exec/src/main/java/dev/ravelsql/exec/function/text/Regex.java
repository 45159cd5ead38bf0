package dev.ravelsql.exec.function.text;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.text.ValueText;

/** A regular expression, compiled or refused. */
sealed interface Regex {
    int LONGEST = 1000;

    /** RE2/J writes out each {@code {n}} in full, with no limit of its own, so nested ones would exhaust the heap. */
    int MOST_COPIES = 1000;

    java.util.regex.Pattern TOKEN =
            java.util.regex.Pattern.compile("\\\\[xpP]\\{\\w*}|\\\\.|\\{(?:\\d+,)?(\\d{1,9}),?}|\\)");

    String source();

    record Valid(String source, Pattern pattern) implements Regex {}

    record Invalid(String source, ErrorCode code, String message) implements Regex {}

    static Regex compile(String source, String options) {
        boolean literal = options.contains("l");
        if (source.length() > LONGEST || (!literal && copies(source) > MOST_COPIES)) {
            return new Invalid(
                    source,
                    ErrorCode.LIMIT_EXCEEDED,
                    "A regular expression may have at most %d characters, and its counted repeats may multiply to at most %d."
                            .formatted(LONGEST, MOST_COPIES));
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

    /** An upper bound on the copies made of any one term: it takes a repeated group to hold all that came before. */
    private static double copies(String source) {
        double most = 1;
        int groupEnd = -1;
        for (java.util.regex.Matcher token = TOKEN.matcher(source); token.find(); ) {
            if (token.group(1) != null) {
                double count = Double.parseDouble(token.group(1));
                boolean single = token.start() > 0
                        && token.start() != groupEnd
                        && "*+?}".indexOf(source.charAt(token.start() - 1)) < 0;
                most = Math.max(most, single ? count : most * count);
            } else if (token.group().equals(")")) {
                groupEnd = token.end();
            }
        }
        return most;
    }
}
