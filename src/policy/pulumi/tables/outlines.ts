/**
 * Enough of the common types to show them without a schema. A row is a Terraform type and its
 * fields, as `parseLayout` reads them, but for scalars with regular names that only the user sets.
 */
export const outlineTable = `
aws_acm_certificate arn^ domain_name? domain_validation_options*^() key_algorithm? not_after^
  not_before^ options!(export?) pending_renewal~^ region? renewal_eligibility^ renewal_summary*^()
  status^ subject_alternative_names*? tags% tags_all%? type^ validation_emails*^ validation_method?
  validation_option*()
aws_ami arn^ ebs_block_device*(throughput#? volume_size#?) ephemeral_block_device*() hypervisor^
  image_location? image_owner_alias^ image_type^ last_launched_time^ manage_ebs_snapshots~^
  owner_id^ platform^ platform_details^ public~^ region? root_snapshot_id^ tags% tags_all%?
  timeouts&() usage_operation^
aws_api_gateway_rest_api api_key_source? arn^ binary_media_types*? created_date^ description?
  disable_execute_api_endpoint~? endpoint_configuration!(ip_address_type? types!
  vpc_endpoint_ids*?) execution_arn^ minimum_compression_size? parameters% policy? region?
  root_resource_id^ tags% tags_all%?
aws_api_gateway_stage access_log_settings!() arn^ canary_settings!(stage_variable_overrides%)
  deployment_id=deployment execution_arn^ invoke_url^ region? rest_api_id=restApi tags% tags_all%?
  variables% web_acl_arn^
aws_autoscaling_group arn^ availability_zone_distribution!() availability_zones*?
  capacity_reservation_specification!(capacity_reservation_preference?
  capacity_reservation_target!(capacity_reservation_ids*
  capacity_reservation_resource_group_arns*)) default_cooldown#? desired_capacity#?
  enabled_metrics* health_check_type? initial_lifecycle_hook*(default_result?)
  instance_maintenance_policy!() instance_refresh!(preferences!(alarm_specification!(alarms*)
  checkpoint_percentages*) triggers*) launch_template!(id? name? version?) load_balancers*?
  mixed_instances_policy!(instances_distribution!(on_demand_allocation_strategy?
  on_demand_base_capacity#? on_demand_percentage_above_base_capacity#? spot_allocation_strategy?
  spot_instance_pools#?) launch_template!(launch_template_specification!(launch_template_id?
  launch_template_name? version?) override*(instance_requirements!(accelerator_count!()
  accelerator_manufacturers* accelerator_names* accelerator_total_memory_mib!() accelerator_types*
  allowed_instance_types* baseline_ebs_bandwidth_mbps!() cpu_manufacturers*
  excluded_instance_types* instance_generations* local_storage_types* memory_gib_per_vcpu!()
  memory_mib!() network_bandwidth_gbps!() network_interface_count!() total_local_storage_gb!()
  vcpu_count!()) launch_template_specification!(launch_template_id? launch_template_name?
  version?)))) name? name_prefix? predicted_capacity#^ region? service_linked_role_arn?
  suspended_processes* tag*() target_group_arns*? termination_policies* timeouts&()
  traffic_source*() vpc_zone_identifier*? warm_pool!(instance_reuse_policy!()) warm_pool_size#^
aws_cloudfront_distribution aliases* arn^ cache_tag_config!() caller_reference^
  connection_function_association!() continuous_deployment_policy_id? custom_error_response*()
  default_cache_behavior!(allowed_methods* cached_methods* default_ttl#?
  forwarded_values!(cookies!(whitelisted_names*?) headers*? query_string_cache_keys*?)
  function_association*() grpc_config!(enabled~?) lambda_function_association*() max_ttl#?
  trusted_key_groups*? trusted_signers*?) domain_name^ etag^ hosted_zone_id^
  in_progress_validation_batches#^ last_modified_time^ logging_config!() logging_v1_enabled~^
  ordered_cache_behavior*(allowed_methods* cached_methods* default_ttl#?
  forwarded_values!(cookies!(whitelisted_names*) headers*? query_string_cache_keys*?)
  function_association*() grpc_config!(enabled~?) lambda_function_association*() max_ttl#?
  trusted_key_groups* trusted_signers*) origin*(custom_header*()
  custom_origin_config!(origin_ssl_protocols*) origin_shield!() response_completion_timeout#?
  s3_origin_config!() vpc_origin_config!()) origin_group*(failover_criteria!(status_codes*)
  member*()) restrictions!(geo_restriction!(locations*?)) status^ tags% tags_all%?
  trusted_key_groups*^(items*(key_pair_ids*)) trusted_signers*^(items*(key_pair_ids*))
  viewer_certificate!() viewer_mtls_config!(trust_store_config!())
aws_cloudtrail advanced_event_selector*(field_selector*(ends_with* equals* not_ends_with*
  not_equals* not_starts_with* starts_with*)) arn^ event_selector*(data_resource*(values*)
  exclude_management_event_sources*) home_region^ insight_selector*() region? sns_topic_arn^ tags%
  tags_all%?
aws_cloudwatch_log_group arn^ deletion_protection_enabled~? log_group_class? name? name_prefix?
  region? tags% tags_all%?
aws_db_instance address^ allocated_storage#? arn^ availability_zone? backup_retention_period#?
  backup_target? backup_window? blue_green_update!() ca_cert_identifier? character_set_name?
  database_insights_mode? db_name? db_subnet_group_name? domain_dns_ips* domain_fqdn?
  enabled_cloudwatch_logs_exports* endpoint^ engine? engine_lifecycle_support? engine_version?
  engine_version_actual^ hosted_zone_id^ identifier? identifier_prefix? iops#? kms_key_id?
  latest_restorable_time^ license_model? listener_endpoint*^() maintenance_window?
  master_user_secret*^() master_user_secret_kms_key_id? monitoring_role_arn? multi_az~?
  nchar_character_set_name? network_type? option_group_name? parameter_group_name?
  performance_insights_kms_key_id? performance_insights_retention_period#? port#? region?
  replica_mode? replicas*^ resource_id^ restore_to_point_in_time!() s3_import!()
  snapshot_identifier? status^ storage_throughput#? storage_type? tags% tags_all%? timeouts&()
  timezone? upgrade_rollout_order^ username? vpc_security_group_ids*?
aws_db_subnet_group arn^ name? name_prefix? region? subnet_ids* supported_network_types*^ tags%
  tags_all%? vpc_id^
aws_default_security_group arn^ description^ egress=egress*?(cidr_blocks* ipv6_cidr_blocks*
  prefix_list_ids* security_groups*) ingress=ingress*?(cidr_blocks* ipv6_cidr_blocks*
  prefix_list_ids* security_groups*) name^ name_prefix^ owner_id^ region? tags% tags_all%? vpc_id?
aws_dynamodb_table arn^ attribute*() global_secondary_index*(hash_key? key_schema*()
  non_key_attributes* on_demand_throughput!(max_read_request_units#? max_write_request_units#?)
  read_capacity#? warm_throughput!(read_units_per_second#? write_units_per_second#?)
  write_capacity#?) global_table_witness!(region_name?) hash_key?
  import_table!(input_format_options!(csv!(header_list*)) s3_bucket_source!())
  local_secondary_index*(non_key_attributes*) on_demand_throughput!(max_read_request_units#?
  max_write_request_units#?) point_in_time_recovery!(recovery_period_in_days#?) read_capacity#?
  region? replica*(arn^ deletion_protection_enabled~? kms_key_arn? stream_arn^ stream_label^)
  server_side_encryption!(kms_key_arn?) stream_arn^ stream_label^ stream_view_type? tags%
  tags_all%? timeouts&() ttl!() warm_throughput!(read_units_per_second#? write_units_per_second#?)
  write_capacity#?
aws_ebs_volume arn^ create_time^ encrypted~? iops#? kms_key_id? region? size#? snapshot_id? tags%
  tags_all%? throughput#? timeouts&() type?
aws_ecr_repository arn^ encryption_configuration*(kms_key?) image_scanning_configuration!()
  image_tag_mutability_exclusion_filter*() region? registry_id^ repository_url^ tags% tags_all%?
  timeouts&()
aws_ecs_cluster arn^ configuration!(execute_command_configuration!(log_configuration!())
  managed_storage_configuration!()) region? service_connect_defaults!() setting*() tags% tags_all%?
aws_ecs_service alarms!(alarm_names*) arn^ availability_zone_rebalancing?
  capacity_provider_strategy*() cluster? deployment_circuit_breaker!()
  deployment_configuration!(bake_time_in_minutes?
  canary_configuration!(canary_bake_time_in_minutes? canary_percent#?)
  lifecycle_hook*(lifecycle_stages*) linear_configuration!(step_bake_time_in_minutes?
  step_percent#?) strategy?) deployment_controller!() iam_role? launch_type?
  load_balancer*(advanced_configuration!()) network_configuration!(security_groups* subnets*)
  ordered_placement_strategy*() placement_constraints*() platform_version? region?
  service_connect_configuration!(access_log_configuration!(include_query_parameters?)
  log_configuration!(options%? secret_option*()) namespace? service*(client_alias*(dns_name?
  test_traffic_rules*(header!(value!()))) discovery_name? timeout!()
  tls!(issuer_cert_authority!()))) service_registries!() tags% tags_all%? timeouts&() triggers%?
  volume_configuration!(managed_ebs_volume!(tag_specifications*(tags%)))
  vpc_lattice_configurations*()
aws_ecs_task_definition arn^ arn_without_revision^ enable_fault_injection~? ephemeral_storage!()
  network_mode? placement_constraints*() proxy_configuration!(properties%) region?
  requires_compatibilities* revision#^ runtime_platform!() tags% tags_all%?
  volume*(configure_at_launch~? docker_volume_configuration!(driver? driver_opts% labels% scope?)
  efs_volume_configuration!(authorization_config!())
  fsx_windows_file_server_volume_configuration!(authorization_config!())
  s3files_volume_configuration!())
aws_efs_file_system arn^ availability_zone_id^ availability_zone_name? creation_token? dns_name^
  encrypted~? kms_key_id? lifecycle_policy*() name^ number_of_mount_targets#^ owner_id^
  performance_mode? protection!(replication_overwrite?) region? size_in_bytes*^() tags% tags_all%?
aws_eip allocation_id^ arn^ association_id^ carrier_ip^ customer_owned_ip^ domain? instance?
  ipam_pool_id? network_border_group? network_interface? private_dns^ private_ip^ ptr_record^
  public_dns^ public_ip^ public_ipv4_pool? region? tags% tags_all%? timeouts&()
aws_eks_cluster access_config!(authentication_mode?) arn^ certificate_authority!^() cluster_id^
  compute_config!(enabled~? node_pools*) control_plane_scaling_config!(tier?) created_at^
  deletion_protection~? enabled_cluster_log_types* encryption_config!(provider!() resources*)
  endpoint^ identity*^(oidc*()) kubernetes_network_config!(elastic_load_balancing!(enabled~?)
  ip_family? service_ipv4_cidr? service_ipv6_cidr^) outpost_config!(control_plane_placement!()
  outpost_arns*) platform_version^ region? remote_network_config!(remote_node_networks!(cidrs*)
  remote_pod_networks!(cidrs*)) status^ storage_config!(block_storage!(enabled~?)) tags% tags_all%?
  timeouts&() upgrade_policy!(support_type?) version? vpc_config!(cluster_security_group_id^
  public_access_cidrs*? security_group_ids* subnet_ids* vpc_id^) zonal_shift_config!()
aws_eks_node_group ami_type? arn^ capacity_type? disk_size#? instance_types*? labels%
  launch_template!(id? name?) node_group_name? node_group_name_prefix?
  node_repair_config!(node_repair_config_overrides*()) region? release_version?
  remote_access!(source_security_group_ids*) resources*^(autoscaling_groups*()) scaling_config!()
  status^ subnet_ids* tags% tags_all%? taint*() timeouts&() update_config!() version?
aws_elasticache_cluster apply_immediately~? arn^ availability_zone? az_mode? cache_nodes*^()
  cluster_address^ configuration_endpoint^ engine? engine_version? engine_version_actual^
  ip_discovery? log_delivery_configuration*() maintenance_window? network_type? node_type?
  num_cache_nodes#? parameter_group_name? port#? preferred_availability_zones*
  preferred_outpost_arn? region? replication_group_id? security_group_ids*? snapshot_arns!
  snapshot_window? subnet_group_name? tags% tags_all%? timeouts&() transit_encryption_enabled~?
aws_elb access_logs!() arn^ availability_zones*? dns_name^ health_check!() instances*? internal~?
  listener*() name? name_prefix? region? security_groups*? source_security_group?
  source_security_group_id^ subnets*? tags% tags_all%? timeouts&() zone_id^
aws_iam_access_key create_date^ encrypted_secret^ encrypted_ses_smtp_password_v4^ key_fingerprint^
  secret^ ses_smtp_password_v4^
aws_iam_group arn^ unique_id^
aws_iam_instance_profile arn^ create_date^ name? name_prefix? tags% tags_all%? unique_id^
aws_iam_policy arn^ attachment_count#^ name? name_prefix? policy_id^ tags% tags_all%?
aws_iam_role arn^ create_date^ inline_policy*() managed_policy_arns*? name? name_prefix? tags%
  tags_all%? unique_id^
aws_iam_role_policy name? name_prefix?
aws_iam_role_policy_attachment
aws_iam_user arn^ tags% tags_all%? unique_id^
aws_iam_user_policy name? name_prefix?
aws_instance ami? arn^ associate_public_ip_address~? availability_zone?
  capacity_reservation_specification!(capacity_reservation_target!()) cpu_options!(amd_sev_snp?
  core_count#? nested_virtualization? threads_per_core#?) credit_specification!()
  disable_api_stop~? disable_api_termination~? ebs_block_device*(encrypted~? iops#? kms_key_id?
  snapshot_id? tags% tags_all%? throughput#? volume_id^ volume_size#? volume_type?) ebs_optimized~?
  enable_primary_ipv6~? enclave_options!(enabled~?) ephemeral_block_device*() host_id?
  host_resource_group_arn? iam_instance_profile? instance_initiated_shutdown_behavior?
  instance_lifecycle^ instance_market_options!(market_type?
  spot_options!(instance_interruption_behavior? max_price? spot_instance_type? valid_until?))
  instance_state^ instance_type? ipv6_address_count#? ipv6_addresses*? key_name?
  launch_template!(id? name?) maintenance_options!(auto_recovery?)
  metadata_options!(http_put_response_hop_limit#? http_tokens? instance_metadata_tags?)
  monitoring~? network_interface*() outpost_arn^ password_data^ placement_group?
  placement_group_id? placement_partition_number#?
  primary_network_interface!(delete_on_termination~^) primary_network_interface_id^ private_dns^
  private_dns_name_options!(enable_resource_name_dns_a_record~?
  enable_resource_name_dns_aaaa_record~? hostname_type?) private_ip? public_dns^ public_ip^ region?
  root_block_device!(device_name^ encrypted~? iops#? kms_key_id? tags% tags_all%? throughput#?
  volume_id^ volume_size#? volume_type?) secondary_network_interface*(mac_address^
  private_ip_addresses*^ secondary_interface_id^ secondary_network_id^ source_dest_check~^ status^)
  secondary_private_ips*? security_groups*? spot_instance_request_id^ subnet_id? tags% tags_all%?
  tenancy? timeouts&() user_data_base64? volume_tags% vpc_security_group_ids*?
aws_internet_gateway arn^ owner_id^ region? tags% tags_all%? timeouts&() vpc_id?
aws_key_pair arn^ fingerprint^ key_name? key_name_prefix? key_pair_id^ key_type^ region? tags%
  tags_all%?
aws_kms_alias arn^ name? name_prefix? region? target_key_arn^
aws_kms_key arn^ description? key_id^ multi_region~? policy? region? rotation_period_in_days#?
  tags% tags_all%? timeouts&()
aws_lambda_function architectures*? arn^
  capacity_provider_config!(lambda_managed_instances_capacity_provider_config!(execution_environment_memory_gib_per_vcpu#?
  per_execution_environment_max_concurrency#?)) code_sha256? dead_letter_config!()
  durable_config!() environment!(variables%) ephemeral_storage!(size#?) file_system_config!()
  filename=code function_name=name image_config!(command* entry_point*) invoke_arn^ last_modified^
  layers* logging_config!(log_group?) qualified_arn^ qualified_invoke_arn^ region?
  replacement_security_group_ids* response_streaming_invoke_arn^ signing_job_arn^
  signing_profile_version_arn^ snap_start!(optimization_status^) source_code_hash?
  source_code_size#^ tags% tags_all%? tenancy_config!() timeouts&() tracing_config!() version^
  vpc_config!(security_group_ids* subnet_ids* vpc_id^)
aws_lambda_permission function_name=function region? statement_id? statement_id_prefix?
aws_launch_template arn^ block_device_mappings*(ebs!(iops#? throughput#?
  volume_initialization_rate#? volume_size#? volume_type?))
  capacity_reservation_specification!(capacity_reservation_target!()) cpu_options!()
  credit_specification!() default_version#? enclave_options!() hibernation_options!()
  iam_instance_profile!() instance_market_options!(spot_options!(valid_until?))
  instance_requirements!(accelerator_count!() accelerator_manufacturers* accelerator_names*
  accelerator_total_memory_mib!() accelerator_types* allowed_instance_types*
  baseline_ebs_bandwidth_mbps!() cpu_manufacturers* excluded_instance_types* instance_generations*
  local_storage_types* memory_gib_per_vcpu!() memory_mib!() network_bandwidth_gbps!()
  network_interface_count!() total_local_storage_gb!() vcpu_count!()) latest_version#^
  license_specification*() maintenance_options!() metadata_options!(http_endpoint?
  http_protocol_ipv6? http_put_response_hop_limit#? http_tokens? instance_metadata_tags?)
  monitoring!() name? name_prefix? network_interfaces*(connection_tracking_specification!()
  ena_srd_specification!(ena_srd_udp_specification!()) ipv4_addresses* ipv4_prefixes*
  ipv6_addresses* ipv6_prefixes* security_groups*) network_performance_options!() placement!()
  private_dns_name_options!() region? secondary_interfaces*(private_ip_addresses*)
  security_group_names* tag_specifications*(tags%) tags% tags_all%? vpc_security_group_ids*
aws_lb access_logs!() arn^ arn_suffix^ connection_logs!() dns_name^
  enforce_security_group_inbound_rules_on_private_link_traffic? health_check_logs!() internal~?
  ip_address_type? ipam_pools!() minimum_load_balancer_capacity!() name? name_prefix? region?
  secondary_ips_auto_assigned_per_subnet#? security_groups*? subnet_mapping*(outpost_id^) subnets*?
  tags% tags_all%? timeouts&() vpc_id^ zone_id^
aws_lb_listener arn^ default_action*(authenticate_cognito!(authentication_request_extra_params%
  on_unauthenticated_request? scope? session_cookie_name? session_timeout#?)
  authenticate_oidc!(authentication_request_extra_params% on_unauthenticated_request? scope?
  session_cookie_name? session_timeout#?) fixed_response!(status_code?) forward!(stickiness!()
  target_group*()) jwt_validation!(additional_claim*(values*)) order#? redirect!())
  mutual_authentication!(advertise_trust_store_ca_names?) protocol? region?
  routing_http_request_x_amzn_mtls_clientcert_header_name?
  routing_http_request_x_amzn_mtls_clientcert_issuer_header_name?
  routing_http_request_x_amzn_mtls_clientcert_leaf_header_name?
  routing_http_request_x_amzn_mtls_clientcert_serial_number_header_name?
  routing_http_request_x_amzn_mtls_clientcert_subject_header_name?
  routing_http_request_x_amzn_mtls_clientcert_validity_header_name?
  routing_http_request_x_amzn_tls_cipher_suite_header_name?
  routing_http_request_x_amzn_tls_version_header_name?
  routing_http_response_access_control_allow_credentials_header_value?
  routing_http_response_access_control_allow_headers_header_value?
  routing_http_response_access_control_allow_methods_header_value?
  routing_http_response_access_control_allow_origin_header_value?
  routing_http_response_access_control_expose_headers_header_value?
  routing_http_response_access_control_max_age_header_value?
  routing_http_response_content_security_policy_header_value?
  routing_http_response_server_enabled~?
  routing_http_response_strict_transport_security_header_value?
  routing_http_response_x_content_type_options_header_value?
  routing_http_response_x_frame_options_header_value? ssl_policy? tags% tags_all%?
  tcp_idle_timeout_seconds#? timeouts&()
aws_lb_target_group arn^ arn_suffix^ connection_termination~? health_check!(matcher? path?
  timeout#?) ip_address_type? load_balancer_arns*^ load_balancing_algorithm_type?
  load_balancing_anomaly_mitigation? load_balancing_cross_zone_enabled? name? name_prefix?
  preserve_client_ip? protocol_version? region? stickiness!() tags% tags_all%? target_failover*()
  target_group_health!(dns_failover!() unhealthy_state_routing!()) target_health_state*()
aws_nat_gateway association_id^ auto_provision_zones^ auto_scaling_ips^ availability_mode?
  availability_zone_address*(allocation_ids* availability_zone_id?) network_interface_id^
  private_ip? public_ip^ region? regional_nat_gateway_address*^() regional_nat_gateway_auto_mode^
  route_table_id^ secondary_allocation_ids*? secondary_private_ip_address_count#?
  secondary_private_ip_addresses*? tags% tags_all%? timeouts&() vpc_id?
aws_network_acl arn^ egress=egress*?() ingress=ingress*?() owner_id^ region? subnet_ids*? tags%
  tags_all%?
aws_network_interface arn^ attachment*(attachment_id^ network_card_index#?)
  ena_srd_specification!(ena_srd_udp_specification!()) enable_primary_ipv6~? interface_type?
  ipv4_prefix_count#? ipv4_prefixes*? ipv6_address_count#? ipv6_address_list*? ipv6_addresses*?
  ipv6_prefix_count#? ipv6_prefixes*? mac_address^ outpost_arn^ owner_id^ private_dns_name^
  private_ip? private_ip_list*? private_ips*? private_ips_count#? region? security_groups*? tags%
  tags_all%?
aws_rds_cluster allocated_storage#? apply_immediately~? arn^ availability_zones*?
  backup_retention_period#? ca_certificate_identifier? ca_certificate_valid_till^
  cluster_identifier? cluster_identifier_prefix? cluster_members*? cluster_resource_id^
  cluster_scalability_type? database_insights_mode? database_name? db_cluster_parameter_group_name?
  db_subnet_group_name? db_system_id? enabled_cloudwatch_logs_exports* endpoint^
  engine_lifecycle_support? engine_version? engine_version_actual^ hosted_zone_id^ iam_roles*?
  kms_key_id? master_user_secret*^() master_user_secret_kms_key_id? master_username?
  monitoring_interval#? monitoring_role_arn? network_type? performance_insights_kms_key_id?
  performance_insights_retention_period#? port#? preferred_backup_window?
  preferred_maintenance_window? reader_endpoint^ region? restore_to_point_in_time!() s3_import!()
  scaling_configuration!() serverlessv2_scaling_configuration!(seconds_until_auto_pause#?)
  storage_encrypted~? storage_type? tags% tags_all%? timeouts&() upgrade_rollout_order^
  vpc_security_group_ids*?
aws_redshift_cluster aqua_configuration_status? arn^ availability_zone? cluster_namespace_arn^
  cluster_nodes*^() cluster_parameter_group_name? cluster_public_key^ cluster_revision_number^
  cluster_subnet_group_name? cluster_type? database_name? default_iam_role_arn? dns_name^ endpoint^
  enhanced_vpc_routing~? iam_roles*? kms_key_id? master_password_secret_arn^
  master_password_secret_kms_key_id? preferred_maintenance_window? region? tags% tags_all%?
  timeouts&() vpc_security_group_ids*?
aws_route instance_id^ instance_owner_id^ network_interface_id? origin^ region? state^ timeouts&()
aws_route53_record alias=aliases*() allow_overwrite~? cidr_routing_policy!()
  failover_routing_policy*() fqdn^ geolocation_routing_policy*()
  geoproximity_routing_policy!(coordinates*()) latency_routing_policy*() records* timeouts&()
  weighted_routing_policy*()
aws_route53_zone arn^ enable_accelerated_recovery~? name_servers*^ primary_name_server^ tags%
  tags_all%? timeouts&() vpc*(vpc_region?) zone_id^
aws_route_table arn^ owner_id^ propagating_vgws*? region? route*?() tags% tags_all%? timeouts&()
aws_route_table_association region? timeouts&()
aws_s3_bucket acceleration_status? acl? arn^ bucket? bucket_domain_name^ bucket_namespace?
  bucket_prefix? bucket_region^ bucket_regional_domain_name^ cors_rule*(allowed_headers*
  allowed_methods* allowed_origins* expose_headers*) grant*(permissions*) hosted_zone_id^
  lifecycle_rule*(expiration!() id? noncurrent_version_expiration!()
  noncurrent_version_transition*() tags% transition*()) logging!()
  object_lock_configuration!(rule!(default_retention!())) object_lock_enabled~? policy? region?
  replication_configuration!(rules*(destination!(access_control_translation!() metrics!()
  replication_time!()) filter!(tags%) source_selection_criteria!(sse_kms_encrypted_objects!())))
  request_payer?
  server_side_encryption_configuration!(rule!(apply_server_side_encryption_by_default!())) tags%
  tags_all%? timeouts&() versioning!() website!() website_domain^ website_endpoint^
aws_s3_bucket_acl access_control_policy!(grant*(grantee!(display_name^)) owner!(display_name?))
  region?
aws_s3_bucket_lifecycle_configuration expected_bucket_owner? region?
  rule*(abort_incomplete_multipart_upload!() expiration!(days#? expired_object_delete_marker~?)
  filter!(and!(object_size_greater_than#? object_size_less_than#? prefix? tags%)
  object_size_greater_than#? object_size_less_than#? prefix? tag!())
  noncurrent_version_expiration!() noncurrent_version_transition*() prefix? transition*(days#?))
  timeouts&() transition_default_minimum_object_size?
aws_s3_bucket_logging region? target_grant*(grantee!(display_name^))
  target_object_key_format!(partitioned_prefix!() simple_prefix!())
aws_s3_bucket_ownership_controls region? rule!()
aws_s3_bucket_policy region?
aws_s3_bucket_public_access_block region?
aws_s3_bucket_server_side_encryption_configuration region?
  rule*(apply_server_side_encryption_by_default!(kms_master_key_id?) blocked_encryption_types*?
  bucket_key_enabled~?)
aws_s3_bucket_versioning region? versioning_configuration!(mfa_delete?)
aws_s3_object acl? arn^ bucket_key_enabled~? checksum_crc32^ checksum_crc32c^ checksum_crc64nvme^
  checksum_sha1^ checksum_sha256^ content_type? etag? kms_key_id? metadata%
  override_provider!(default_tags!(tags%)) region? server_side_encryption? storage_class? tags%
  tags_all%? version_id^
aws_secretsmanager_secret arn^ name? name_prefix? policy? region? replica*(kms_key_id?
  last_accessed_date^ status^ status_message^) tags% tags_all%?
aws_security_group arn^ egress=egress*?(cidr_blocks* ipv6_cidr_blocks* prefix_list_ids*
  security_groups*) ingress=ingress*?(cidr_blocks* ipv6_cidr_blocks* prefix_list_ids*
  security_groups*) name? name_prefix? owner_id^ region? tags% tags_all%? timeouts&() vpc_id?
aws_security_group_rule cidr_blocks* ipv6_cidr_blocks* prefix_list_ids* region?
  security_group_rule_id^ source_security_group_id? timeouts&()
aws_sns_topic arn^ beginning_archive_time^ fifo_throughput_scope? name? name_prefix? owner^ policy?
  region? signature_version#? tags% tags_all%? tracing_config?
aws_sqs_queue arn^ deduplication_scope? fifo_throughput_limit? kms_data_key_reuse_period_seconds#?
  name? name_prefix? policy? redrive_allow_policy? redrive_policy? region?
  sqs_managed_sse_enabled~? tags% tags_all%? timeouts&() url^
aws_ssm_parameter arn? data_type? has_value_wo~^ insecure_value? key_id? region? tags% tags_all%?
  tier? value? version#^
aws_subnet arn^ availability_zone? availability_zone_id? cidr_block? ipv6_cidr_block?
  ipv6_cidr_block_association_id^ owner_id^ private_dns_hostname_type_on_launch? region? tags%
  tags_all%? timeouts&()
aws_volume_attachment region? timeouts&()
aws_vpc arn^ cidr_block? default_network_acl_id^ default_route_table_id^ default_security_group_id^
  dhcp_options_id^ enable_dns_hostnames~? enable_network_address_usage_metrics~?
  ipv6_association_id^ ipv6_cidr_block? ipv6_cidr_block_network_border_group? main_route_table_id^
  owner_id^ region? tags% tags_all%?
aws_vpc_security_group_egress_rule arn^ region? security_group_rule_id^ tags% tags_all%^
aws_vpc_security_group_ingress_rule arn^ region? security_group_rule_id^ tags% tags_all%^
azurerm_key_vault access_policy*?(certificate_permissions* key_permissions* secret_permissions*
  storage_permissions*) contact*?() network_acls!?(ip_rules* virtual_network_subnet_ids*)
  enable_rbac_authorization~? location? name? rbac_authorization_enabled~? tags% vault_uri^
  timeouts&()
azurerm_linux_virtual_machine additional_capabilities!() admin_ssh_key*() boot_diagnostics!()
  gallery_application*() identity!(identity_ids* principal_id? tenant_id?) network_interface_ids*
  os_disk!(diff_disk_settings!() disk_size_gb#? id? name? storage_account_type?)
  os_image_notification!() plan!() private_ip_addresses*^ public_ip_addresses*^
  secret*(certificate*()) source_image_reference!() termination_notification!?()
  allow_extension_operations~? computer_name? disable_password_authentication~?
  disk_controller_type? location? name? os_managed_disk_id? patch_assessment_mode? patch_mode?
  private_ip_address^ provision_vm_agent~? public_ip_address^ tags% virtual_machine_id^
  vm_agent_platform_updates_enabled~? timeouts&()
azurerm_managed_disk encryption_settings!(disk_encryption_key!() key_encryption_key!())
  disk_iops_read_only#? disk_iops_read_write#? disk_mbps_read_only#? disk_mbps_read_write#?
  disk_size_gb#? location? logical_sector_size#? max_shares#? name? source_uri? tags% tier?
  timeouts&()
azurerm_mssql_server azuread_administrator!(azuread_authentication_only~? tenant_id?)
  identity!(identity_ids* principal_id? tenant_id?) restorable_dropped_database_ids*^
  administrator_login? fully_qualified_domain_name^ location? name?
  primary_user_assigned_identity_id? tags% timeouts&()
azurerm_network_interface applied_dns_servers*^ dns_servers*
  ip_configuration*(gateway_load_balancer_frontend_ip_configuration_id? primary~?
  private_ip_address?) private_ip_addresses*^ internal_domain_name_suffix^ location? mac_address^
  name? private_ip_address^ tags% virtual_machine_id^ timeouts&()
azurerm_network_security_group security_rule*?(destination_address_prefixes*
  destination_application_security_group_ids* destination_port_ranges* source_address_prefixes*
  source_application_security_group_ids* source_port_ranges*) location? name? tags% timeouts&()
azurerm_network_security_rule destination_address_prefixes*
  destination_application_security_group_ids! destination_port_ranges* source_address_prefixes*
  source_application_security_group_ids! source_port_ranges* name? timeouts&()
azurerm_public_ip zones* fqdn^ ip_address^ ip_tags% location? name? tags% timeouts&()
azurerm_resource_group location? name? tags% timeouts&()
azurerm_role_assignment condition_version? name? principal_type? role_definition_id?
  role_definition_name? skip_service_principal_aad_check~? timeouts&()
azurerm_storage_account azure_files_authentication!(active_directory!?())
  blob_properties!?(container_delete_retention_policy!() cors_rule*(allowed_headers*
  allowed_methods* allowed_origins* exposed_headers*) delete_retention_policy!() restore_policy!()
  default_service_version?) custom_domain!() customer_managed_key!(key_vault_key_id?
  managed_hsm_key_id?) identity!(identity_ids* principal_id? tenant_id?) immutability_policy!()
  network_rules!?(bypass*? ip_rules*? private_link_access*(endpoint_tenant_id?)
  virtual_network_subnet_ids*?) queue_properties!?(cors_rule*(allowed_headers* allowed_methods*
  allowed_origins* exposed_headers*) hour_metrics!?() logging!?() minute_metrics!?()) routing!?()
  sas_policy!() share_properties!?(cors_rule*(allowed_headers* allowed_methods* allowed_origins*
  exposed_headers*) retention_policy!() smb!(authentication_types* channel_encryption_type*
  kerberos_ticket_encryption_type* versions*)) static_website!?() access_tier?
  large_file_share_enabled~? location? name? primary_access_key^ primary_blob_connection_string^
  primary_blob_endpoint^ primary_blob_host^ primary_blob_internet_endpoint^
  primary_blob_internet_host^ primary_blob_microsoft_endpoint^ primary_blob_microsoft_host^
  primary_connection_string^ primary_dfs_endpoint^ primary_dfs_host^ primary_dfs_internet_endpoint^
  primary_dfs_internet_host^ primary_dfs_microsoft_endpoint^ primary_dfs_microsoft_host^
  primary_file_endpoint^ primary_file_host^ primary_file_internet_endpoint^
  primary_file_internet_host^ primary_file_microsoft_endpoint^ primary_file_microsoft_host^
  primary_location^ primary_queue_endpoint^ primary_queue_host^ primary_queue_microsoft_endpoint^
  primary_queue_microsoft_host^ primary_table_endpoint^ primary_table_host^
  primary_table_microsoft_endpoint^ primary_table_microsoft_host^ primary_web_endpoint^
  primary_web_host^ primary_web_internet_endpoint^ primary_web_internet_host^
  primary_web_microsoft_endpoint^ primary_web_microsoft_host^ secondary_access_key^
  secondary_blob_connection_string^ secondary_blob_endpoint^ secondary_blob_host^
  secondary_blob_internet_endpoint^ secondary_blob_internet_host^
  secondary_blob_microsoft_endpoint^ secondary_blob_microsoft_host^ secondary_connection_string^
  secondary_dfs_endpoint^ secondary_dfs_host^ secondary_dfs_internet_endpoint^
  secondary_dfs_internet_host^ secondary_dfs_microsoft_endpoint^ secondary_dfs_microsoft_host^
  secondary_file_endpoint^ secondary_file_host^ secondary_file_internet_endpoint^
  secondary_file_internet_host^ secondary_file_microsoft_endpoint^ secondary_file_microsoft_host^
  secondary_location^ secondary_queue_endpoint^ secondary_queue_host^
  secondary_queue_microsoft_endpoint^ secondary_queue_microsoft_host^ secondary_table_endpoint^
  secondary_table_host^ secondary_table_microsoft_endpoint^ secondary_table_microsoft_host^
  secondary_web_endpoint^ secondary_web_host^ secondary_web_internet_endpoint^
  secondary_web_internet_host^ secondary_web_microsoft_endpoint^ secondary_web_microsoft_host^
  tags% timeouts&()
azurerm_storage_container default_encryption_scope? has_immutability_policy~^ has_legal_hold~^
  metadata%? name? resource_manager_id^ url^ timeouts&()
azurerm_subnet address_prefixes* delegation*(service_delegation!(actions*))
  ip_address_pool!(allocated_ip_address_prefixes*?) service_endpoint_policy_ids* service_endpoints*
  name? timeouts&()
azurerm_virtual_network address_space* ddos_protection_plan!() dns_servers*? encryption!()
  ip_address_pool*(allocated_ip_address_prefixes*?) subnet*?(address_prefixes*
  delegation!(service_delegation!(actions*)) service_endpoint_policy_ids* service_endpoints* id?)
  guid^ location? name? tags% timeouts&()
azurerm_windows_virtual_machine additional_capabilities!() additional_unattend_content*()
  boot_diagnostics!() gallery_application*() identity!(identity_ids* principal_id? tenant_id?)
  network_interface_ids* os_disk!(diff_disk_settings!() disk_size_gb#? id? name?
  storage_account_type?) os_image_notification!() plan!() private_ip_addresses*^
  public_ip_addresses*^ secret*(certificate*()) source_image_reference!()
  termination_notification!?() winrm_listener*() allow_extension_operations~?
  automatic_updates_enabled~? computer_name? disk_controller_type? enable_automatic_updates~?
  hotpatching_enabled~? location? name? os_managed_disk_id? patch_assessment_mode? patch_mode?
  private_ip_address^ provision_vm_agent~? public_ip_address^ tags% virtual_machine_id^
  vm_agent_platform_updates_enabled~? timeouts&()
docker_container capabilities!(add* drop*) command=command*? device_read_bps*() device_read_iops*()
  device_requests*(capabilities* device_ids* options%) device_write_bps*() device_write_iops*()
  devices*() dns* dns_opts* dns_search* entrypoint*? env*? group_add* healthcheck!?(test*) host*()
  labels*?() mounts*(bind_options!() tmpfs_options!() volume_options!(labels*() driver_options%))
  network_data*^(gateway? global_ipv6_address? global_ipv6_prefix_length#? ip_address?
  ip_prefix_length#? ipv6_gateway? mac_address? network_name?)
  networks_advanced=networksAdvanced*(aliases* driver_opts* link_local_ips*) ports*(external#?)
  security_opts*? ulimit*() upload*() volumes*() bridge^ container_logs^ exit_code#^ hostname?
  init~? ipc_mode? log_driver? log_opts% name? platform? runtime? shm_size#? stop_signal?
  stop_timeout#? storage_opts% sysctls% tmpfs% timeouts&()
docker_image build!(additional_contexts* auth_config*() cache_from* cache_to* extra_hosts*
  secrets*() security_opt* tag* ulimit*() build_args% label% labels%) pull_triggers* image_id^
  repo_digest^ triggers% timeouts&()
docker_network ipam_config*?(aux_address%) labels*() driver? internal~? ipam_options% name?
  options%? scope^ timeouts&()
docker_volume cluster!(id?) labels*() driver? driver_opts% mountpoint^ name? timeouts&()
google_compute_address users*^ address? address_id^ creation_timestamp^ deletion_policy?
  effective_labels%^ label_fingerprint^ labels% name? network_tier? prefix_length#? project?
  pulumi_labels%^ purpose? region? self_link^ subnetwork? timeouts&()
google_compute_disk async_primary_disk!() disk_encryption_key!(sha256?) guest_os_features*?()
  licenses*? params!(resource_manager_tags%) resource_policies*?
  source_image_encryption_key!(sha256?) source_snapshot_encryption_key!(sha256?) users*^
  access_mode? creation_timestamp^ deletion_policy? disk_id^ effective_labels%^
  enable_confidential_compute~? label_fingerprint^ labels% last_attach_timestamp^
  last_detach_timestamp^ name? physical_block_size_bytes#? project? provisioned_iops#?
  provisioned_throughput#? pulumi_labels%^ self_link^ size#? source_disk_id^ source_image_id^
  source_instant_snapshot_id^ source_snapshot_id^ zone? timeouts&()
google_compute_firewall allow*(ports*) deny*(ports*) destination_ranges*? log_config!()
  params!(resource_manager_tags%) source_ranges* source_service_accounts* source_tags*
  target_service_accounts* target_tags* creation_timestamp^ deletion_policy? direction?
  enable_logging~? name? project? self_link^ timeouts&()
google_compute_instance advanced_machine_features!() attached_disk*(device_name?
  disk_encryption_key_sha256? kms_key_self_link?) boot_disk!(guest_os_features*?
  initialize_params!?(replica_zones* resource_policies!?
  source_image_encryption_key!(kms_key_self_link? sha256?)
  source_snapshot_encryption_key!(kms_key_self_link? sha256?) architecture? image? labels%?
  provisioned_iops#? provisioned_throughput#? resource_manager_tags% size#? snapshot? type?)
  device_name? disk_encryption_key_sha256? kms_key_self_link? source?)
  confidential_instance_config!?() guest_accelerator*?()
  instance_encryption_key!(kms_key_self_link? sha256?) network_interface*(access_config*(nat_ip?
  network_tier? security_policy?) alias_ip_range*() alias_ipv6_range*()
  ipv6_access_config*(external_ipv6? external_ipv6_prefix_length? name? security_policy?)
  igmp_query? internal_ipv6_prefix_length#? ipv6_access_type? ipv6_address? mac_address? name?
  network? network_attachment? network_ip? parent_nic_name? stack_type? subnetwork?
  subnetwork_project?) network_performance_config!() params!(resource_manager_tags%)
  reservation_affinity!?(specific_reservation!(values*)) resource_policies!
  scheduling!?(graceful_shutdown!(max_duration!()) local_ssd_recovery_timeout!()
  max_run_duration!() node_affinities*(values*) on_instance_stop_action!()
  preemption_notice_duration!() on_host_maintenance? provisioning_model?)
  scratch_disk*(device_name?) service_account!(scopes* email?) shielded_instance_config!?() tags*
  workload_identity_config!() cpu_platform^ creation_timestamp^ current_status^ deletion_policy?
  effective_labels%^ instance_id^ label_fingerprint^ labels% metadata% metadata_fingerprint^
  min_cpu_platform? name? partner_metadata% project? pulumi_labels%^ self_link^ tags_fingerprint^
  zone? timeouts&()
google_compute_network params!(resource_manager_tags%) bgp_always_compare_med~?
  bgp_best_path_selection_mode? bgp_inter_region_cost? deletion_policy? gateway_ipv4^
  internal_ipv6_range? mtu#? name? network_id^ numeric_id^ project? routing_mode? self_link^
  timeouts&()
google_compute_route as_paths*^(as_lists*? path_segment_type?) params!(resource_manager_tags%)
  tags* warnings*^(data*?(key? value?) code? message?) creation_timestamp^ deletion_policy? name?
  next_hop_hub^ next_hop_instance_zone? next_hop_inter_region_cost^ next_hop_ip? next_hop_med^
  next_hop_network^ next_hop_origin^ next_hop_peering^ project? route_status^ route_type^
  self_link^ timeouts&()
google_compute_router bgp!(advertised_groups* advertised_ip_ranges*() identifier_range?)
  md5_authentication_keys!() params!(resource_manager_tags%) creation_timestamp^ deletion_policy?
  name? project? region? self_link^ timeouts&()
google_compute_subnetwork log_config!(metadata_fields*) params!(resource_manager_tags%)
  secondary_ip_range*?(ip_cidr_range? ip_version?) allow_subnet_cidr_routes_overlap~?
  creation_timestamp^ deletion_policy? external_ipv6_prefix? fingerprint^ gateway_address^
  internal_ipv6_prefix? ip_cidr_range? ipv6_cidr_range^ ipv6_gce_endpoint^ name?
  private_ip_google_access~? private_ipv6_google_access? project? purpose? region? self_link^
  stack_type? state^ subnetwork_id#^ timeouts&()
google_kms_crypto_key key_access_justifications_policy!?(allowed_access_reasons*) primary*^(name?
  state?) version_template!?() crypto_key_backend? deletion_policy? destroy_scheduled_duration?
  effective_labels%^ import_only~? labels% name? pulumi_labels%^ timeouts&()
google_project_iam_member condition!() etag^ timeouts&()
google_pubsub_subscription bigquery_config!() cloud_storage_config!(avro_config!()
  text_config!?(state?) state?) dead_letter_policy!() expiration_policy!?()
  message_transforms*(ai_inference!(unstructured_inference!(parameters%)) javascript_udf!())
  push_config!(no_wrapper!() oidc_token!() attributes%) retry_policy!(maximum_backoff?
  minimum_backoff?) ack_deadline_seconds#? deletion_policy? effective_labels%^ labels% name?
  project? pulumi_labels%^ tags% timeouts&()
google_pubsub_topic ingestion_data_source_settings!(aws_kinesis!() aws_msk!() azure_event_hubs!()
  cloud_storage!(avro_format!() pubsub_avro_format!() text_format!()) confluent_cloud!()
  platform_logs_settings!()) message_storage_policy!?(allowed_persistence_regions*)
  message_transforms*(ai_inference!(unstructured_inference!(parameters%)) javascript_udf!())
  schema_settings!() deletion_policy? effective_labels%^ labels% name? project? pulumi_labels%^
  tags% timeouts&()
google_service_account account_id? deletion_policy? email^ member^ name^ project? unique_id^
  timeouts&()
google_sql_database_instance available_maintenance_versions*^ clone!(database_names*)
  dns_names*^(connection_type? dns_scope? name?) ip_address*^(ip_address? time_to_retire? type?)
  point_in_time_restore_context!() replica_configuration!?() replica_names*?
  replication_cluster!?(dr_replica~? psa_write_endpoint?) restore_backup_context!()
  server_ca_cert*^(cert? common_name? create_time? expiration_time? sha1_fingerprint?)
  settings!?(active_directory_config!(dns_servers*) advanced_machine_features!()
  backup_configuration!?(backup_retention_settings!?() backup_tier? start_time?
  transaction_log_retention_days#?) connection_pool_config*?(flags*()) data_cache_config!?()
  database_flags*() deny_maintenance_period!() entraid_config!() final_backup_config!()
  insights_config!?(query_plans_per_minute#? query_string_length#?)
  ip_configuration!?(authorized_networks*() custom_subject_alternative_names*
  psc_config*(allowed_consumer_projects* psc_auto_connections*(consumer_network_status?
  consumer_service_project_id? instance_auto_dns_status? ip_address? service_connection_policy?
  service_connection_policy_creation_result? status? write_endpoint_auto_dns_status?)
  psc_auto_connection_policy_enabled~? psc_auto_dns_enabled~? psc_write_endpoint_dns_enabled~?)
  server_ca_mode? ssl_mode?) location_preference!?() maintenance_window!()
  password_validation_policy!() performance_capture_config!?(transaction_kill_excluded_user_hosts*
  cpu_utilization_threshold_percent#? enabled~? history_list_length_threshold_count#?
  memory_usage_threshold_percent#? probe_threshold#? probing_interval_seconds#?
  running_threads_threshold#? seconds_behind_source_threshold#? semaphore_wait_threshold_count#?
  transaction_duration_threshold#? transaction_kill_threshold_seconds#? transaction_kill_type?
  transaction_lock_wait_threshold_count#?) read_pool_auto_scale_config!?(target_metrics*())
  sql_server_audit_config!() connector_enforcement? data_api_access? data_disk_provisioned_iops#?
  data_disk_provisioned_throughput#? disk_size#? disk_type? edition? effective_availability_type?
  replication_lag_max_seconds#? user_labels%? version#?) connection_name^ deletion_policy?
  dns_name^ encryption_confidential_mode~? encryption_key_name?
  enforce_new_sql_network_architecture~? first_ip_address^ instance_type? maintenance_version?
  master_instance_name? name? node_count#? private_ip_address^ project?
  psc_service_attachment_link^ public_ip_address^ region? self_link^ service_account_email_address^
  timeouts&()
google_storage_bucket autoclass!(terminal_storage_class?) cors*(method* origin* response_header*)
  custom_placement_config!(data_locations*)
  encryption!(customer_managed_encryption_enforcement_config!(effective_time?)
  customer_supplied_encryption_enforcement_config!(effective_time?)
  google_managed_encryption_enforcement_config!(effective_time?)) hierarchical_namespace!()
  ip_filter!(public_network_source!(allowed_ip_cidr_ranges*)
  vpc_network_sources*(allowed_ip_cidr_ranges*)) lifecycle_rule*(action!()
  condition!(matches_prefix* matches_storage_class* matches_suffix* with_state?))
  logging!(log_object_prefix?) retention_policy!() soft_delete_policy!?(effective_time?)
  versioning!?() website!?() deletion_policy? effective_labels%^ labels% name? project?
  project_number#^ public_access_prevention? pulumi_labels%^ rpo? self_link^ time_created^
  uniform_bucket_level_access~? updated^ url^ timeouts&()
google_storage_bucket_iam_binding condition!() members* etag^ timeouts&()
google_storage_bucket_iam_member condition!() etag^ timeouts&()
openstack_blockstorage_volume_v3 attachment*^(device? id? instance_id?)
  scheduler_hints*(different_host* same_host* additional_properties%) availability_zone? metadata%?
  name? region? volume_type? timeouts&()
openstack_compute_instance_v2 all_tags*^ block_device*() network*?(fixed_ip_v4? fixed_ip_v6?
  floating_ip? mac? name? port? uuid?) personality*() scheduler_hints*(different_cell*
  different_host* query* same_host* additional_properties%) security_groups*? tags*
  vendor_options!() access_ip_v4? access_ip_v6? all_metadata%^ availability_zone? created^
  flavor_id? flavor_name? image_id? image_name? metadata% name? region? updated^ timeouts&()
openstack_compute_keypair_v2 fingerprint^ name? private_key^ public_key? region? user_id?
  value_specs% timeouts&()
openstack_networking_floatingip_v2 all_tags*^ subnet_ids* tags* address? dns_domain? dns_name?
  fixed_ip? port_id? region? subnet_id? tenant_id? value_specs% timeouts&()
openstack_networking_network_v2 all_tags*^ availability_zone_hints*? segments*?(segmentation_id#?)
  tags* admin_state_up~? dns_domain? external~? mtu#? name? port_security_enabled~? qos_policy_id?
  region? shared~? tenant_id? transparent_vlan~? value_specs% timeouts&()
openstack_networking_port_v2 all_fixed_ips*^ all_security_group_ids*^ all_tags*^
  allowed_address_pairs*() binding!?(host_id? vif_details%? vif_type?) dns_assignment*^
  extra_dhcp_option*() fixed_ip*() security_group_ids* tags* admin_state_up~? device_id?
  device_owner? dns_name? mac_address? name? port_security_enabled~? qos_policy_id? region?
  tenant_id? value_specs% timeouts&()
openstack_networking_router_interface_v2 port_id? region? subnet_id? timeouts&()
openstack_networking_router_v2 all_tags*^ availability_zone_hints*?
  external_fixed_ip*?(ip_address?) external_subnet_ids* tags* vendor_options!() admin_state_up~?
  distributed~? enable_snat~? external_gateway? external_network_id? name? region? tenant_id?
  value_specs% timeouts&()
openstack_networking_secgroup_rule_v2 port_range_max#? port_range_min#? protocol? region?
  remote_group_id? remote_ip_prefix? tenant_id? timeouts&()
openstack_networking_secgroup_v2 all_tags*^ tags* description? name? region? tenant_id? timeouts&()
openstack_networking_subnet_v2 all_tags*^ allocation_pool*?() dns_nameservers* service_types*?
  tags* cidr? gateway_ip? ipv6_address_mode? ipv6_ra_mode? name? region? tenant_id? value_specs%
  timeouts&()
openstack_objectstorage_container_v1 versioning_legacy!() metadata% name? region? storage_policy?
  timeouts&()
random_bytes base64^ hex^ keepers%
random_id b64_std^ b64_url^ dec^ hex^ keepers%
random_integer keepers% result#^
random_password bcrypt_hash^ keepers% lower~? min_lower#? min_numeric#? min_special#? min_upper#?
  number~? numeric~? result^ special~? upper~?
random_pet keepers% length#? separator?
random_shuffle input* keepers% result*^
random_string keepers% lower~? min_lower#? min_numeric#? min_special#? min_upper#? number~?
  numeric~? result^ special~? upper~?
random_uuid keepers% result^
random_uuid4 keepers% result^
random_uuid7 keepers% result^
tls_cert_request cert_request_pem^ dns_names* ip_addresses* key_algorithm^
  subject!(street_address*) uris*
tls_locally_signed_cert allowed_uses* ca_key_algorithm^ cert_pem^ early_renewal_hours#?
  is_ca_certificate~? max_path_length#? ready_for_renewal~^ set_subject_key_id~? validity_end_time^
  validity_start_time^
tls_private_key ecdsa_curve? private_key_openssh^ private_key_pem^ private_key_pem_pkcs8^
  public_key_fingerprint_md5^ public_key_fingerprint_sha256^ public_key_openssh^ public_key_pem^
  rsa_bits#?
tls_self_signed_cert allowed_uses* cert_pem^ dns_names* early_renewal_hours#? ip_addresses*
  is_ca_certificate~? key_algorithm^ max_path_length#? ready_for_renewal~^ set_authority_key_id~?
  set_subject_key_id~? subject!(street_address*) uris* validity_end_time^ validity_start_time^
`;
