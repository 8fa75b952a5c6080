package dev.loam.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.pg.PostgresBackend;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.values.MappingValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.convert.Conversions;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names the stored object that a backend's settings lead to, without reaching it. Settings that are
 * spelt differently give one name, and roles, profiles and credentials are no part of it.
 */
public final class StateAddresses {
  /** A setting that decides the place is missing, or is not known yet. */
  private static final class Undecided extends RuntimeException {
    Undecided() {
      super(null, null, false, false);
    }
  }

  private final Map<String, Value> settings;
  private final BackendType.Context context;

  private StateAddresses(Map<String, Value> settings, BackendType.Context context) {
    this.settings = settings;
    this.context = context;
  }

  /** Null if the settings do not tell. A local file is named from the folder {@code base}. */
  public static @Nullable String of(
      String type,
      Map<String, Value> settings,
      String workspace,
      BackendType.Context context,
      Path base) {
    try {
      return new StateAddresses(settings, context).address(type, workspace, base);
    } catch (Undecided | InvalidPathException | URISyntaxException | DiagnosticException e) {
      return null;
    }
  }

  private @Nullable String address(String type, String workspace, Path base)
      throws URISyntaxException {
    boolean usual = workspace.equals(Backend.DEFAULT_WORKSPACE);
    return switch (type) {
      case "local" -> {
        String file =
            usual
                ? text("terraform.tfstate", "path")
                : text("terraform.tfstate.d", "workspace_dir")
                    + "/"
                    + workspace
                    + "/terraform.tfstate";
        yield real(base).relativize(real(context.workingDirectory().resolve(file))).toString();
      }
      case "s3" -> s3(workspace);
      case "gcs" ->
          "gs://"
              + required("bucket")
              + Path.of("/", text("", "prefix"), workspace + ".tfstate").normalize();
      case "azurerm" ->
          "azurerm://%s/%s/%s%s"
              .formatted(
                  required("storage_account_name"),
                  required("container_name"),
                  required("key"),
                  usual ? "" : "env:" + workspace);
      case "consul" ->
          "consul://%s/%s%s%s"
              .formatted(
                  server(text("127.0.0.1:8500", "address", "CONSUL_HTTP_ADDR")),
                  required("path").replaceFirst("^/", ""),
                  usual ? "" : "-env:" + workspace,
                  remark("in", text("", "datacenter")));
      case "pg" ->
          "%s/%s/%s/%s"
              .formatted(
                  loopback(
                      PostgresBackend.Kind.database(
                          context.settings(
                              "the pg backend",
                              Value.object(
                                  Map.of(
                                      "conn_str",
                                      Value.of(text("", "conn_str", "PG_CONN_STR"))))))),
                  text("terraform_remote_state", "schema_name", "PG_SCHEMA_NAME"),
                  text("states", "table_name", "PG_TABLE_NAME"),
                  workspace);
      case "kubernetes" ->
          "kubernetes://%s/tfstate-%s-%s%s"
              .formatted(
                  text("default", "namespace", "KUBE_NAMESPACE"),
                  workspace,
                  required("secret_suffix"),
                  remark(
                      "at",
                      text("", "host", "KUBE_HOST").isEmpty()
                          ? text("", "config_context", "KUBE_CTX")
                          : server(text("", "host", "KUBE_HOST"))));
      case "http" -> {
        URI url = new URI(required("address", "TF_HTTP_ADDRESS"));
        // The query may tell states apart, and may hold a token.
        yield url.getScheme()
            + "://"
            + server(url.toString())
            + url.getRawPath()
            + (url.getRawQuery() == null
                ? ""
                : "?" + UUID.nameUUIDFromBytes(url.getRawQuery().getBytes(UTF_8)));
      }
      default -> null;
    };
  }

  private String s3(String workspace) throws URISyntaxException {
    // Here an empty text is a value: workspaces then sit at the bucket's root.
    String folder =
        workspace.equals(Backend.DEFAULT_WORKSPACE)
            ? ""
            : (requireNonNullElse(given(settings.get("workspace_key_prefix")), "env:")
                    + "/"
                    + workspace
                    + "/")
                .replaceFirst("^/", "");
    Value endpoints = settings.getOrDefault("endpoints", Value.NULL);
    String endpoint =
        requireNonNullElse(
            given(endpoints instanceof MappingValue each ? each.entries().get("s3") : endpoints),
            text("", "endpoint", "AWS_ENDPOINT_URL_S3", "AWS_S3_ENDPOINT", "AWS_ENDPOINT_URL"));
    String server = endpoint.isEmpty() ? "" : server(endpoint);
    return "s3://"
        + required("bucket")
        + "/"
        + folder
        + required("key")
        + remark("at", server.endsWith(".amazonaws.com") ? "" : server);
  }

  private static String remark(String word, String text) {
    return text.isEmpty() ? "" : " " + word + " " + text;
  }

  private static String server(String url) throws URISyntaxException {
    String authority =
        requireNonNullElse(new URI(url.contains("://") ? url : "//" + url).getRawAuthority(), "");
    return loopback(
        authority.replaceFirst(".*@", "").replaceFirst(":(80|443)$", "").toLowerCase(Locale.ROOT));
  }

  private static String loopback(String server) {
    return server.replaceFirst("(^|//)localhost(?=:|$)", "$1127.0.0.1");
  }

  /** Follows links as far as the path exists. */
  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.getParent() instanceof Path parent
          ? real(parent).resolve(path.getFileName()).normalize()
          : path;
    }
  }

  private String required(String name, String... variables) {
    String text = text("", name, variables);
    if (text.isEmpty()) {
      throw new Undecided();
    }
    return text;
  }

  private String text(String fallback, String name, String... variables) {
    return Stream.concat(
            Stream.ofNullable(given(settings.get(name))),
            Stream.of(variables).map(each -> context.environment().getOrDefault(each, "")))
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse(fallback);
  }

  private static @Nullable String given(@Nullable Value value) {
    if (value == null || value.isNull()) {
      return null;
    }
    if (!value.isKnown() || !(value.type() instanceof Type.Primitive)) {
      throw new Undecided();
    }
    return Conversions.convert(value, Type.STRING).asString();
  }
}
