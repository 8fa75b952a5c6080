package dev.loam.plugins.protocol;

/** The calls that loam makes, by their names in each protocol. */
public enum ProtocolCall {
  SCHEMA("GetSchema", "GetProviderSchema"),
  IDENTITY_SCHEMAS("GetResourceIdentitySchemas"),
  VALIDATE_PROVIDER("PrepareProviderConfig", "ValidateProviderConfig"),
  VALIDATE_RESOURCE("ValidateResourceTypeConfig", "ValidateResourceConfig"),
  VALIDATE_DATA("ValidateDataSourceConfig", "ValidateDataResourceConfig"),
  VALIDATE_EPHEMERAL("ValidateEphemeralResourceConfig"),
  CONFIGURE("Configure", "ConfigureProvider"),
  UPGRADE("UpgradeResourceState"),
  UPGRADE_IDENTITY("UpgradeResourceIdentity"),
  READ("ReadResource"),
  PLAN("PlanResourceChange"),
  APPLY("ApplyResourceChange"),
  IMPORT("ImportResourceState"),
  GENERATE("GenerateResourceConfig"),
  MOVE("MoveResourceState"),
  READ_DATA("ReadDataSource"),
  OPEN("OpenEphemeralResource"),
  RENEW("RenewEphemeralResource"),
  CLOSE("CloseEphemeralResource"),
  CALL_FUNCTION("CallFunction"),
  VALIDATE_ACTION("ValidateActionConfig"),
  PLAN_ACTION("PlanAction"),
  INVOKE_ACTION("InvokeAction"),
  VALIDATE_LIST("ValidateListResourceConfig"),
  LIST("ListResource"),
  STOP("Stop", "StopProvider");

  private final String title;
  private final String pathInFive;
  private final String pathInSix;

  ProtocolCall(String name) {
    this(name, name);
  }

  ProtocolCall(String five, String six) {
    title = six;
    pathInFive = "/tfplugin5.Provider/" + five;
    pathInSix = "/tfplugin6.Provider/" + six;
  }

  /** The name to show, which is protocol 6's. */
  public String title() {
    return title;
  }

  public String path(int protocol) {
    return protocol == 5 ? pathInFive : pathInSix;
  }
}
