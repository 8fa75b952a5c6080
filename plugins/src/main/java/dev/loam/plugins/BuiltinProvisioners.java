package dev.loam.plugins;

import dev.loam.model.provider.Provisioner;
import dev.loam.model.provider.Provisioners;
import dev.loam.plugins.provision.ConnectionBlock;
import dev.loam.plugins.provision.FileUpload;
import dev.loam.plugins.provision.LocalExec;
import dev.loam.plugins.provision.RemoteExec;
import dev.loam.values.NameMap;
import java.nio.file.Path;
import java.util.Map;

/** The provisioners that come with loam. */
public final class BuiltinProvisioners {
  private BuiltinProvisioners() {}

  public static Provisioners create(Path workingDirectory, Map<String, String> environment) {
    return new Provisioners(
        NameMap.<Provisioner>builder()
            .put("local-exec", new LocalExec(workingDirectory, environment))
            .put("remote-exec", new RemoteExec(workingDirectory, environment))
            .put("file", new FileUpload(workingDirectory, environment))
            .build(),
        ConnectionBlock.SCHEMA);
  }
}
