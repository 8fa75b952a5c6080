package dev.loam.storage;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.storage.azure.AzureBackend;
import dev.loam.storage.consul.ConsulBackend;
import dev.loam.storage.gcs.GcsBackend;
import dev.loam.storage.http.HttpBackend;
import dev.loam.storage.kubernetes.KubernetesBackend;
import dev.loam.storage.local.LocalBackend;
import dev.loam.storage.pg.PostgresBackend;
import dev.loam.storage.s3.S3Backend;
import dev.loam.storage.store.BackendType;
import java.util.List;

/** The backends by name. Each class is loaded only when its backend is in use. */
public final class Backends {
  private static final List<String> NAMES =
      List.of("local", "http", "s3", "pg", "consul", "gcs", "azurerm", "kubernetes");

  private Backends() {}

  /** Throws a {@link DiagnosticException} for a name that loam has no backend for. */
  public static BackendType named(String name) {
    return switch (name) {
      case "local" -> new LocalBackend.Kind();
      case "http" -> new HttpBackend.Kind();
      case "s3" -> new S3Backend.Kind();
      case "pg" -> new PostgresBackend.Kind();
      case "consul" -> new ConsulBackend.Kind();
      case "gcs" -> new GcsBackend.Kind();
      case "azurerm" -> new AzureBackend.Kind();
      case "kubernetes" -> new KubernetesBackend.Kind();
      default ->
          throw new DiagnosticException(
              "Unsupported backend",
              "loam has no \"%s\" backend, only: %s.%s"
                  .formatted(name, String.join(", ", NAMES), Suggestions.hint(name, NAMES)));
    };
  }
}
