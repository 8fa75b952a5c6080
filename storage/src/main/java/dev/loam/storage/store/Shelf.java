package dev.loam.storage.store;

/**
 * Where a remote store keeps one state's journal.
 *
 * @param largest how many bytes one blob may hold
 */
public record Shelf(Blobs blobs, String prefix, int largest) {
  /** Follows the state's own name, where the peers do not look for workspaces. */
  public static final String SUFFIX = ".loam-journal/";

  /** The one blob there that is about explanations, and no part of the journal. */
  public static final String EVIDENCE = "evidence";

  public Shelf(Blobs blobs, String prefix) {
    this(blobs, prefix, 64 << 20);
  }

  public String permissions() {
    return blobs.permissions(prefix);
  }

  /** Removes the journal of a deleted workspace, as far as the credentials allow. */
  public void empty() {
    try {
      blobs.deleteAll(blobs.list(prefix));
    } catch (Blobs.Refused e) {
      // Opening the state has already warned of whatever cannot be deleted.
    }
  }
}
