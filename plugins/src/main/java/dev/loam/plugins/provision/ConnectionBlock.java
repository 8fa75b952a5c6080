package dev.loam.plugins.provision;

import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The {@code connection} block. */
public final class ConnectionBlock {
  public static final ObjectSchema SCHEMA = schema();

  private ConnectionBlock() {}

  private static ObjectSchema schema() {
    Map<String, AttributeSchema> attributes = new HashMap<>();
    attributes.put("host", AttributeSchema.required(Type.STRING));
    for (String name :
        List.of(
            "type",
            "user",
            "password",
            "timeout",
            "script_path",
            "target_platform",
            "private_key",
            "certificate",
            "host_key",
            "agent_identity",
            "proxy_scheme",
            "proxy_host",
            "proxy_user_name",
            "proxy_user_password",
            "bastion_host",
            "bastion_host_key",
            "bastion_user",
            "bastion_password",
            "bastion_private_key",
            "bastion_certificate",
            "cacert")) {
      attributes.put(name, AttributeSchema.optional(Type.STRING));
    }
    for (String name : List.of("port", "proxy_port", "bastion_port")) {
      attributes.put(name, AttributeSchema.optional(Type.NUMBER));
    }
    for (String name : List.of("agent", "insecure", "https", "use_ntlm")) {
      attributes.put(name, AttributeSchema.optional(Type.BOOL));
    }
    return ObjectSchema.of(attributes);
  }
}
