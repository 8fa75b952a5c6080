package dev.loam.storage.consul;

import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.List;

/** The {@code consul} backend. A named workspace's state is at {@code PATH-env:NAME}. */
public final class ConsulBackend implements Backend {
  /** The {@code consul} backend block. */
  public static final class Kind implements BackendType {
    @Override
    public ObjectSchema schema() {
      return new SettingsSchema()
          .required("path")
          .texts("address", "scheme", "datacenter", "ca_file", "cert_file", "key_file")
          .secrets("access_token", "http_auth")
          .of(Type.BOOL, "gzip", "lock")
          .build();
    }

    @Override
    public Backend configure(Value settings, Context context) {
      return new ConsulBackend(context, context.settings("the consul backend", settings));
    }
  }

  private final BackendType.Context context;
  private final ServiceSettings settings;
  private final Agent agent;
  private final String path;
  private final String prefix;

  private ConsulBackend(BackendType.Context context, ServiceSettings settings) {
    this.context = context;
    this.settings = settings;
    path = settings.required("path").replaceFirst("^/", "");
    prefix = path + "-env:";
    agent = new Agent(settings);
  }

  @Override
  public List<String> workspaces() {
    return RemoteStore.workspaces(
        agent.list(prefix).stream().map(key -> key.substring(prefix.length())));
  }

  @Override
  public void createWorkspace(String name) {
    agent.put(key(name), "cas=0", RemoteStore.emptyState(context.protection()));
  }

  @Override
  public void deleteWorkspace(String name) {
    open(name).delete();
  }

  private String key(String workspace) {
    return workspace.equals(DEFAULT_WORKSPACE) ? path : prefix + workspace;
  }

  @Override
  public ConsulStore open(String workspace) {
    return new ConsulStore(context, settings, agent, key(workspace));
  }
}
