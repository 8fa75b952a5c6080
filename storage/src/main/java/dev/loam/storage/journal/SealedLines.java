package dev.loam.storage.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.storage.format.Envelope;
import dev.loam.storage.store.Protection;
import java.io.ByteArrayOutputStream;

/** An encrypted journal: each of its lines is an envelope around one or more plain lines. */
public final class SealedLines {
  private SealedLines() {}

  public static byte[] seal(byte[] lines, Protection protection) {
    return protection.encrypts()
        ? JournalLines.frame(
            protection.seal(
                lines, out -> out.writeNumberProperty("loam_journal", EntryCodec.VERSION)))
        : lines;
  }

  /**
   * The plain journal. Every intact line has to pass, so that none can be slipped in unencrypted.
   */
  public static byte[] open(byte[] journal, Protection protection, String which) {
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    for (byte[] json : JournalLines.intact(journal)) {
      byte[] content = protection.open(json, which);
      plain.writeBytes(Envelope.isOne(json) ? content : JournalLines.frame(content));
    }
    return plain.toByteArray();
  }

  /** Whether the bytes start as a journal does, encrypted or not. */
  public static boolean isJournal(byte[] bytes) {
    return new String(bytes, 0, Math.min(bytes.length, 24), UTF_8)
        .matches("\\p{XDigit}{8} \\{\"loam_journal\"");
  }
}
