package dev.loam.storage.kubernetes;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.net.Document;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Shelf;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The journal's Secrets, with the evidence in an annotation of the Lease. That outlasts a run, and
 * so would otherwise be one more Secret than Terraform leaves.
 */
record LeaseShelf(Blobs journal, Resources leases, String lease) implements Blobs {
  static final String PREFIX = "journal/";
  private static final String EVIDENCE = PREFIX + Shelf.EVIDENCE;
  private static final String ANNOTATION = "loamEvidence";

  /** An object's annotations may have 256 KiB, and the lock's details must still fit. */
  private static final int LARGEST = 150_000;

  @Override
  public byte @Nullable [] get(String name) {
    if (!name.equals(EVIDENCE)) {
      return journal.get(name);
    }
    String text =
        leases.get(lease) instanceof Document seen
            ? seen.get("metadata").get("annotations").text(ANNOTATION)
            : "";
    return text.isEmpty() ? null : Base64.getDecoder().decode(text);
  }

  @Override
  public void put(String name, byte[] content) {
    if (!name.equals(EVIDENCE)) {
      journal.put(name, content);
    } else if (content.length > LARGEST || !annotate(Base64.getEncoder().encodeToString(content))) {
      throw new DiagnosticException(
          "Cannot keep the evidence in the Lease " + lease,
          "It is too large, or the Lease is missing or has just changed.");
    }
  }

  @Override
  public void delete(String name) {
    if (name.equals(EVIDENCE)) {
      annotate(null);
    } else {
      journal.delete(name);
    }
  }

  private boolean annotate(@Nullable String text) {
    return leases.get(lease) instanceof Document seen
        && leases.save(
            seen,
            new Resources.Content(
                lease, Map.of(), Collections.singletonMap(ANNOTATION, text), Map.of()));
  }

  @Override
  public List<String> list(String prefix) {
    List<String> names = journal.list(prefix);
    return EVIDENCE.startsWith(prefix) && hasEvidence()
        ? Stream.concat(names.stream(), Stream.of(EVIDENCE)).sorted().toList()
        : names;
  }

  /** A role that only reads states may have no rights to Leases. */
  private boolean hasEvidence() {
    try {
      return get(EVIDENCE) != null;
    } catch (DiagnosticException | IllegalArgumentException e) {
      return false;
    }
  }

  @Override
  public String permissions(String prefix) {
    return journal.permissions(prefix);
  }
}
