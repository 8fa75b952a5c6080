package dev.loam.storage.kubernetes;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The {@code kubernetes} backend. A workspace's state is in the Secret {@code tfstate-NAME-SUFFIX}.
 */
public final class KubernetesBackend implements Backend {
  private static final String SUFFIX = "tfstateSecretSuffix";
  private static final String WORKSPACE = "tfstateWorkspace";
  private static final String NAME = "[a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?";
  private static final String NAME_RULE =
      "up to 63 lower-case letters, digits, dashes and dots, with a letter or a digit at each end";

  /** The {@code kubernetes} backend block. */
  public static final class Kind implements BackendType {
    @Override
    public ObjectSchema schema() {
      return new SettingsSchema()
          .required("secret_suffix")
          .texts(
              "namespace",
              "host",
              "username",
              "client_certificate",
              "cluster_ca_certificate",
              "proxy_url",
              "config_path",
              "config_context",
              "config_context_auth_info",
              "config_context_cluster")
          .secrets("password", "client_key", "token")
          .of(Type.BOOL, "in_cluster_config", "load_config_file", "insecure")
          .of(Type.list(Type.STRING), "config_paths")
          .of(Type.map(Type.STRING), "labels")
          .block(
              "exec",
              new SettingsSchema()
                  .required("api_version", "command")
                  .of(Type.list(Type.STRING), "args")
                  .of(Type.map(Type.STRING), "env"))
          .build();
    }

    @Override
    public Backend configure(Value settings, Context context) {
      return new KubernetesBackend(context, context.settings("the kubernetes backend", settings));
    }
  }

  private final BackendType.Context context;
  private final String suffix;
  private final String namespace;
  private final Map<String, String> labels;
  private final ApiServer server;

  private KubernetesBackend(BackendType.Context context, ServiceSettings settings) {
    this.context = context;
    suffix = settings.required("secret_suffix");
    namespace = settings.textOr("default", "namespace", "KUBE_NAMESPACE");
    labels = settings.mapping("labels");
    if (!suffix.matches(NAME) || suffix.matches(".*-\\d+")) {
      throw settings.invalid(
          "\"secret_suffix\" must be "
              + NAME_RULE
              + ". It cannot end in a dash and a number, as the parts of a large state do.");
    } else if (!namespace.matches(NAME)) {
      throw settings.invalid(
          settings.source("namespace", "KUBE_NAMESPACE") + " is not the name of a namespace.");
    }
    server = new ApiServer(settings);
  }

  @Override
  public List<String> workspaces() {
    return RemoteStore.workspaces(
        Resources.secrets(server, namespace)
            .list(Map.of("tfstate", "true", SUFFIX, suffix))
            .stream()
            .map(metadata -> metadata.get("labels").text(WORKSPACE)));
  }

  @Override
  public void createWorkspace(String name) {
    KubernetesStore store = open(name);
    if (store.read() == null) {
      store.write(RemoteStore.emptyState(context.protection()));
    }
  }

  @Override
  public void deleteWorkspace(String name) {
    open(name).delete();
  }

  @Override
  public KubernetesStore open(String workspace) {
    if (!workspace.matches(NAME)) {
      throw new DiagnosticException(
          "Invalid workspace name", "In the kubernetes backend it must be " + NAME_RULE + ".");
    }
    String name = "tfstate-" + workspace + "-" + suffix;
    Map<String, String> selector =
        new HashMap<>(Map.of("tfstate", "true", SUFFIX, suffix, WORKSPACE, workspace));
    Map<String, String> all = new HashMap<>(selector);
    all.put("app.kubernetes.io/managed-by", "terraform");
    all.putAll(labels);
    selector.replaceAll(all::getOrDefault);
    Resources secrets = Resources.secrets(server, namespace);
    return new KubernetesStore(
        context,
        namespace,
        new StateSecrets(secrets, name, all, selector, new SecretBlobs(secrets, name, labels)),
        Resources.leases(server, namespace));
  }
}
