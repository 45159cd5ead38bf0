package dev.ravelsql.cli.format;

import dev.ravelsql.engine.Row;

/** The text of one value at a time, in arrays that are used again, so that writing a row makes no garbage. */
final class Cell {
    private final StringBuilder text = new StringBuilder();
    private char[] chars = new char[64];

    /** Spells a value, and gives the length of its text. A NULL has none. */
    int spell(Row row, int column) {
        text.setLength(0);
        row.appendString(column, text);
        if (chars.length < text.length()) {
            chars = new char[text.capacity()];
        }
        text.getChars(0, text.length(), chars, 0);
        return text.length();
    }

    char[] chars() {
        return chars;
    }
}
