package dev.loam.storage.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.net.Document;
import dev.loam.storage.store.Blobs;
import dev.loam.values.codec.Hashes;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What loam keeps beside one state, as a Secret for each blob. They lack the labels by which the
 * peers find states. A blob's name is no valid name for a Secret, so an annotation holds it.
 *
 * @param labels the user's, which a cluster's policies may ask for
 */
record SecretBlobs(Resources secrets, String state, Map<String, String> labels) implements Blobs {
  static final int LARGEST = 1 << 20;

  private static final String OWNER = "loamState";
  private static final String NAME = "loamName";
  private static final String CONTENT = "content";

  @Override
  public byte @Nullable [] get(String name) {
    return secrets.get(secret(name)) instanceof Document secret
        ? Base64.getDecoder().decode(secret.get("data").text(CONTENT))
        : null;
  }

  @Override
  public void put(String name, byte[] content) {
    put(name, content, true);
  }

  @Override
  public void overwrite(String name, byte[] content) {
    put(name, content, false);
  }

  private void put(String name, byte[] content, boolean likelyNew) {
    Map<String, String> all = new HashMap<>(labels);
    all.keySet().removeIf(label -> label.startsWith("tfstate"));
    all.put(OWNER, hash(state));
    Map<String, String> data = Map.of(CONTENT, Base64.getEncoder().encodeToString(content));
    secrets.put(
        new Resources.Content(secret(name), all, Map.of(NAME, name), Map.of("data", data)),
        likelyNew);
  }

  @Override
  public String permissions(String prefix) {
    return "the verbs list, get, create, update and delete on the Secrets of the namespace that are"
        + " named loam-*";
  }

  @Override
  public void delete(String name) {
    secrets.delete(secret(name));
  }

  @Override
  public List<String> list(String prefix) {
    return secrets.list(Map.of(OWNER, hash(state))).stream()
        .map(metadata -> metadata.get("annotations").text(NAME))
        .filter(name -> name.startsWith(prefix))
        .sorted()
        .toList();
  }

  private String secret(String name) {
    return "loam-" + hash(state + "/" + name);
  }

  private static String hash(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return Hashes.sha256(bytes, bytes.length).substring(0, 40);
  }
}
