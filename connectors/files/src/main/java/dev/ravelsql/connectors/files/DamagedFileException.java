package dev.ravelsql.connectors.files;

/** A decoder's finding that bytes make no sense. It reaches the user as an error that names the file. */
public final class DamagedFileException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DamagedFileException(String finding) {
        super(finding);
    }

    public static void require(boolean holds, String finding) {
        if (!holds) {
            throw new DamagedFileException(finding);
        }
    }
}
