package dev.loam.storage.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.functions.yaml.YamlReader;
import dev.loam.hcl.format.Literals;
import dev.loam.net.Document;
import dev.loam.net.ServiceSettings;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cluster and the user that the settings choose, from kubeconfig files or from the pod. */
record KubeConfig(Entry cluster, Entry user) {
  private static final Path SERVICE_ACCOUNT =
      Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

  /** A cluster, user or context, with the file that its paths are relative to. */
  record Entry(Document fields, Path file) {
    static final Entry NONE = of(Map.of(), Path.of(""));

    static Entry of(Map<String, Value> fields, Path file) {
      return new Entry(new Document(Value.object(fields)), file);
    }

    String text(String name) {
      return fields.text(name);
    }

    String path(String name) {
      return file.resolveSibling(text(name)).toString();
    }

    String source(String name) {
      return name + " in " + file;
    }

    /** What {@code NAME-data} holds, or else the file that {@code NAME} names. */
    byte @Nullable [] content(ServiceSettings settings, String name) {
      String data = text(name + "-data");
      if (data.isEmpty()) {
        return text(name).isEmpty() ? null : settings.file(source(name), path(name));
      }
      try {
        return Base64.getDecoder().decode(data.replaceAll("\\s", ""));
      } catch (IllegalArgumentException e) {
        throw settings.invalid(source(name + "-data") + " is not in Base64.");
      }
    }

    @Override
    public String toString() {
      return "an entry of " + file;
    }
  }

  static KubeConfig of(ServiceSettings settings) {
    if (settings.flag("in_cluster_config", "KUBE_IN_CLUSTER_CONFIG")) {
      return ofPod(settings);
    }
    // The first file to have a name decides.
    Map<String, Entry> entries = new HashMap<>();
    String current = settings.textOr("", "config_context", "KUBE_CTX");
    for (Path file : files(settings)) {
      Document content = read(settings, file);
      current = current.isEmpty() ? content.text("current-context") : current;
      for (String kind : List.of("context", "cluster", "user")) {
        content
            .get(kind + "s")
            .items()
            .forEach(item ->
                entries.putIfAbsent(
                    kind + " " + Literals.quote(item.text("name")),
                    new Entry(item.get(kind), file)));
      }
    }
    Entry context = find(settings, entries, "context", current);
    return new KubeConfig(
        find(
            settings,
            entries,
            "cluster",
            settings.textOr(context.text("cluster"), "config_context_cluster", "KUBE_CTX_CLUSTER")),
        find(
            settings,
            entries,
            "user",
            settings.textOr(
                context.text("user"), "config_context_auth_info", "KUBE_CTX_AUTH_INFO")));
  }

  private static Entry find(
      ServiceSettings settings, Map<String, Entry> entries, String kind, String name) {
    String key = kind + " " + Literals.quote(name);
    if (!name.isEmpty() && !entries.containsKey(key)) {
      throw settings.invalid("No kubeconfig file has the " + key + ".");
    }
    return entries.getOrDefault(key, Entry.NONE);
  }

  /** A list may name files that do not exist, as KUBECONFIG may. */
  private static List<Path> files(ServiceSettings settings) {
    if (settings.text("config_path", "KUBE_CONFIG_PATH") instanceof String path) {
      if (!Files.exists(settings.path(path))) {
        throw settings.invalid(
            settings.source("config_path", "KUBE_CONFIG_PATH")
                + " names "
                + path
                + ", which does not exist.");
      }
      return List.of(settings.path(path));
    }
    List<String> paths =
        settings.texts("config_paths").isEmpty()
                && settings.variable("KUBE_CONFIG_PATHS") instanceof String list
            ? List.of(list.split(":"))
            : settings.texts("config_paths");
    return paths.stream()
        .filter(path -> !path.isEmpty())
        .map(settings::path)
        .filter(Files::exists)
        .toList();
  }

  private static Document read(ServiceSettings settings, Path file) {
    String text =
        new String(settings.file("a kubeconfig setting, " + file + ",", file.toString()), UTF_8)
            .replace("\uFEFF", "");
    try {
      return new Document(text.isBlank() ? Value.NULL : YamlReader.read(text));
    } catch (ValueException e) {
      throw settings.invalid(
          "The kubeconfig file " + file + " cannot be read: " + e.getMessage() + ".");
    }
  }

  private static KubeConfig ofPod(ServiceSettings settings) {
    if (!(settings.variable("KUBERNETES_SERVICE_HOST") instanceof String host
        && settings.variable("KUBERNETES_SERVICE_PORT") instanceof String port)) {
      throw settings.invalid(
          "\"in_cluster_config\" works only in a pod, where KUBERNETES_SERVICE_HOST and"
              + " KUBERNETES_SERVICE_PORT are set.");
    }
    String server = "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    return new KubeConfig(
        Entry.of(
            Map.of("server", Value.of(server), "certificate-authority", Value.of("ca.crt")),
            SERVICE_ACCOUNT.resolve("ca.crt")),
        Entry.of(Map.of("tokenFile", Value.of("token")), SERVICE_ACCOUNT.resolve("token")));
  }
}
