package dev.ravelsql.connectors.files.csv;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The rows that people put below a table. A spreadsheet pads them to the table's width, so they pass for data. */
final class Footers {
    private static final Set<String> TOTALS = Set.of(
            "total",
            "totals",
            "grand total",
            "subtotal",
            "sum",
            "average",
            "mean",
            "summe",
            "gesamt",
            "insgesamt",
            "gesamtergebnis",
            "mittelwert",
            "total général",
            "somme",
            "moyenne",
            "total general",
            "total geral",
            "suma",
            "soma",
            "promedio",
            "totale",
            "totale complessivo",
            "totaal",
            "eindtotaal",
            "totalt",
            "summa",
            "i alt",
            "yhteensä",
            "razem",
            "celkem",
            "итого",
            "всего",
            "合計",
            "合计",
            "总计");
    private static final int LONGEST_TOTAL = 20;
    private static final Pattern NOTE = Pattern.compile("[*#©]|\\p{L}[\\p{L} ]{0,30}: ");

    private Footers() {}

    static boolean isTotal(Line row) {
        for (String cell : row.cells()) {
            if (!cell.isEmpty()) {
                return cell.length() <= LONGEST_TOTAL
                        && Character.isLetter(cell.charAt(0))
                        && TOTALS.contains(
                                cell.toLowerCase(Locale.ROOT).replace(":", "").strip());
            }
        }
        return false;
    }

    /** A name whose values are all missing is also alone in its row, so a note needs a gap above it or a note's look. */
    static boolean startsNote(Line row, boolean setApart) {
        return isLoneText(row) && (setApart || NOTE.matcher(row.cell(0)).lookingAt());
    }

    static boolean continuesFooter(Line row) {
        return isLoneText(row) || isTotal(row);
    }

    private static boolean isLoneText(Line row) {
        return row.extent() == 1 && !Spellings.looksTyped(row.cell(0));
    }
}
