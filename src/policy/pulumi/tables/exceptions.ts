/**
 * The fields that the SDK names or nests otherwise than the bridge's rules would, for types that
 * have no outline. A row is a Terraform type and those fields, as `parseLayout` reads them.
 */
export const exceptionTable = `
aws_api_gateway_authorizer rest_api_id=restApi
aws_api_gateway_base_path_mapping api_id=restApi
aws_api_gateway_deployment rest_api_id=restApi
aws_api_gateway_domain_name endpoint_configuration!(types!)
aws_api_gateway_integration rest_api_id=restApi
aws_api_gateway_integration_response rest_api_id=restApi
aws_api_gateway_method rest_api_id=restApi
aws_api_gateway_method_response rest_api_id=restApi
aws_api_gateway_method_settings rest_api_id=restApi
aws_api_gateway_model rest_api_id=restApi
aws_api_gateway_request_validator rest_api_id=restApi
aws_api_gateway_resource rest_api_id=restApi
aws_api_gateway_vpc_link target_arns=targetArn!
aws_apigatewayv2_routing_rule action*(invoke_api!) condition*(match_base_paths!
  match_headers!(any_of!))
aws_appfabric_app_authorization credential!(oauth2_credential!)
aws_appfabric_app_authorization_connection auth_request!
aws_appfabric_ingestion_destination
  destination_configuration!(audit_log!(destination!(firehose_stream! s3_bucket!)))
  processing_configuration!(audit_log!)
aws_appsync_api event_config!(auth_provider*(cognito_config! lambda_authorizer_config!
  openid_connect_config!) log_config!)
aws_appsync_channel_namespace handler_configs!(on_publish!(integration!(lambda_config!))
  on_subscribe!(integration!(lambda_config!)))
aws_arcregionswitch_plan workflow*(step*(ec2_asg_capacity_increase_config*(ungraceful!)
  ecs_capacity_increase_config*(ungraceful!)
  parallel_config*(step*(ec2_asg_capacity_increase_config*(ungraceful!)
  ecs_capacity_increase_config*(ungraceful!)))))
aws_auditmanager_assessment assessment_reports_destination! scope!
aws_auditmanager_control control_mapping_sources*(source_keyword!)
aws_backup_restore_testing_plan recovery_point_selection!
aws_backup_restore_testing_selection protected_resource_conditions!
aws_bcmdataexports_export export!
aws_bedrock_custom_model output_data_config! training_data_config! validation_data_config!
  vpc_config!
aws_bedrock_guardrail content_policy_config! contextual_grounding_policy_config!
  cross_region_config! sensitive_information_policy_config! topic_policy_config!
  word_policy_config!
aws_bedrock_inference_profile model_source!
aws_bedrock_model_invocation_logging_configuration
  logging_config!(cloudwatch_config!(large_data_delivery_s3_config!) s3_config!)
aws_bedrockagent_agent_action_group action_group_executor! api_schema!(s3!)
  function_schema!(member_functions!)
aws_bedrockagent_agent_collaborator agent_descriptor!
aws_bedrockagent_data_source
  data_source_configuration!(confluence_configuration!(crawler_configuration!(filter_configuration!)
  source_configuration!) s3_configuration!
  salesforce_configuration!(crawler_configuration!(filter_configuration!) source_configuration!)
  share_point_configuration!(crawler_configuration!(filter_configuration!) source_configuration!)
  web_configuration!(crawler_configuration!(crawler_limits!)
  source_configuration!(url_configuration!))) server_side_encryption_configuration!
  vector_ingestion_configuration!(chunking_configuration!(fixed_size_chunking_configuration!
  hierarchical_chunking_configuration! semantic_chunking_configuration!)
  custom_transformation_configuration!(intermediate_storage!(s3_location!)
  transformation!(transformation_function!(transformation_lambda_configuration!)))
  parsing_configuration!(bedrock_data_automation_configuration!
  bedrock_foundation_model_configuration!(parsing_prompt!)))
aws_bedrockagent_knowledge_base knowledge_base_configuration!(kendra_knowledge_base_configuration!
  sql_knowledge_base_configuration!(redshift_configuration!(query_engine_configuration!(provisioned_configuration!(auth_configuration!)
  serverless_configuration!(auth_configuration!))
  query_generation_configuration!(generation_context!)
  storage_configuration!(aws_data_catalog_configuration! redshift_configuration!)))
  vector_knowledge_base_configuration!(embedding_model_configuration!(bedrock_embedding_model_configuration!)
  supplemental_data_storage_configuration!(storage_location*(s3_location!))))
  storage_configuration!(mongo_db_atlas_configuration!(field_mapping!)
  neptune_analytics_configuration!(field_mapping!)
  opensearch_managed_cluster_configuration!(field_mapping!)
  opensearch_serverless_configuration!(field_mapping!) pinecone_configuration!(field_mapping!)
  rds_configuration!(field_mapping!) redis_enterprise_cloud_configuration!(field_mapping!)
  s3_vectors_configuration!)
aws_bedrockagent_prompt variant*(gen_ai_resource!(agent!) inference_configuration!(text!)
  template_configuration!(chat!(message*(content!(cache_point!)) system*(cache_point!)
  tool_configuration!(tool*(cache_point! tool_spec!(input_schema!)) tool_choice!(any! auto!
  tool!))) text!(cache_point!)))
aws_bedrockagentcore_agent_runtime agent_runtime_artifact!(code_configuration!(code!(s3!))
  container_configuration!)
  authorizer_configuration!(custom_jwt_authorizer!(custom_claim*(authorizing_claim_match_value!(claim_match_value!))))
  filesystem_configuration*(efs_access_point! s3_files_access_point! session_storage!)
  network_configuration!(network_mode_config!) protocol_configuration!
  request_header_configuration!
aws_bedrockagentcore_browser network_configuration!(vpc_config!) recording!(s3_location!)
aws_bedrockagentcore_code_interpreter network_configuration!(vpc_config!)
aws_bedrockagentcore_gateway
  authorizer_configuration!(custom_jwt_authorizer!(custom_claim*(authorizing_claim_match_value!(claim_match_value!))))
  interceptor_configuration*(input_configuration! interceptor!(lambda!))
  protocol_configuration!(mcp!)
aws_bedrockagentcore_gateway_target credential_provider_configuration!(api_key! gateway_iam_role!
  oauth!) metadata_configuration!
  target_configuration!(mcp!(api_gateway!(api_gateway_tool_configuration!)
  lambda!(tool_schema!(inline_payload*(input_schema!(items!(items!) property*(items!(items!)))
  output_schema!(items!(items!) property*(items!(items!)))) s3!)) mcp_server!
  open_api_schema!(inline_payload! s3!) smithy_model!(inline_payload! s3!)))
aws_bedrockagentcore_harness
  authorizer_configuration!(custom_jwt_authorizer!(custom_claim*(authorizing_claim_match_value!(claim_match_value!))))
  environment_artifact!(container_configuration!)
  memory!(agentcore_memory_configuration!(retrieval_config!)) model!(bedrock_model_config!
  gemini_model_config! openai_model_config!) tool*(config!(agentcore_browser!
  agentcore_code_interpreter! agentcore_gateway!(outbound_auth!(oauth!)) inline_function!
  remote_mcp!))
aws_bedrockagentcore_memory_strategy configuration!(consolidation! extraction!)
aws_bedrockagentcore_oauth2_credential_provider
  oauth2_provider_config!(custom_oauth2_provider_config!(oauth_discovery!(authorization_server_metadata!))
  github_oauth2_provider_config! google_oauth2_provider_config! microsoft_oauth2_provider_config!
  salesforce_oauth2_provider_config! slack_oauth2_provider_config!)
aws_bedrockagentcore_token_vault_cmk kms_configuration!
aws_billing_view data_filter_expression!(dimensions! time_range!)
aws_budgets_budget metrics!
aws_cleanrooms_membership default_result_configuration!(output_configuration!(s3!))
  payment_configuration!(query_compute!)
aws_cloudfront_connection_function connection_function_config!(key_value_store_association!)
aws_cloudfront_continuous_deployment_policy staging_distribution_dns_names!
  traffic_config!(single_header_config! single_weight_config!(session_stickiness_config!))
aws_cloudfront_distribution_tenant customizations!(certificate! geo_restriction! web_acl!)
  managed_certificate_request!
aws_cloudfront_multitenant_distribution cache_behavior*(allowed_methods! trusted_key_groups!)
  default_cache_behavior!(allowed_methods! trusted_key_groups!) origin_group*(failover_criteria!)
  restrictions!(geo_restriction!) tenant_config! viewer_certificate!
aws_cloudfront_trust_store ca_certificates_bundle_source!(ca_certificates_bundle_s3_location!)
aws_cloudfront_vpc_origin vpc_origin_endpoint_config!(origin_ssl_protocols!)
aws_cloudwatch_alarm_mute_rule mute_targets! rule!(schedule!)
aws_cloudwatch_event_endpoint event_bus=eventBuses*
aws_cloudwatch_log_delivery_destination delivery_destination_configuration!
aws_cloudwatch_log_subscription_filter log_group_name=logGroup
aws_cloudwatch_log_transformer transformer_config*(add_keys! copy_value! grok! parse_cloudfront!
  parse_postgres! parse_route53! parse_to_ocsf! parse_vpc! parse_waf!)
aws_cloudwatch_metric_alarm alarm_name=name
aws_codebuild_fleet status=statuses*
aws_codeconnections_host vpc_configuration!
aws_codeguruprofiler_profiling_group agent_orchestration_config!
aws_cognito_log_delivery_configuration log_configurations*(cloud_watch_logs_configuration!
  firehose_configuration! s3_configuration!)
aws_cognito_managed_user_pool_client analytics_configuration! refresh_token_rotation!
  token_validity_units!
aws_cognito_user_pool_client analytics_configuration! refresh_token_rotation! token_validity_units!
aws_computeoptimizer_recommendation_preferences external_metrics_preference! scope!
  utilization_preference*(metric_parameters!)
aws_connect_phone_number status=statuses*
aws_controltower_baseline parameters!
aws_controltower_landing_zone drift_status=driftStatuses*
aws_dataexchange_event_action action!(export_revision_to_s3!(encryption! revision_destination!))
  event!(revision_published!)
aws_dataexchange_revision_assets asset*(create_s3_data_access_from_s3_bucket!(asset_source!)
  import_assets_from_s3!(asset_source!) import_assets_from_signed_url!)
aws_datazone_domain single_sign_on!
aws_datazone_form_type model!
aws_datazone_glossary_term term_relations!
aws_default_network_acl egress=egress* ingress=ingress*
aws_devopsguru_notification_channel filters! sns!
aws_devopsguru_resource_collection cloudformation! tags!
aws_devopsguru_service_integration kms_server_side_encryption! logs_anomaly_detection! ops_center!
aws_dlm_lifecycle_policy policy_details!(resource_locations! schedule*(create_rule!(times!)))
aws_dsql_cluster multi_region_properties!
aws_dynamodb_global_secondary_index on_demand_throughput! projection! provisioned_throughput!
aws_ec2_allowed_images_settings image_criterion*(creation_date_condition!
  deprecation_time_condition!)
aws_ec2_network_insights_access_scope exclude_paths*(destination!(packet_header_statement!
  resource_statement!) source!(packet_header_statement! resource_statement!)
  through_resources*(resource_statement!)) match_paths*(destination!(packet_header_statement!
  resource_statement!) source!(packet_header_statement! resource_statement!))
aws_ecs_express_gateway_service primary_container!(repository_credentials!)
aws_eks_capability configuration!(argo_cd!(aws_idc! network_access!))
aws_elasticache_serverless_cache cache_usage_limits!(data_storage!)
aws_emr_cluster step*(hadoop_jar_step!)
aws_fsx_lustre_file_system subnet_ids!
aws_fsx_openzfs_volume delete_volume_options!
aws_fsx_s3_access_point_attachment openzfs_configuration!(file_system_identity!(posix_user!))
  s3_access_point!(vpc_configuration!)
aws_glue_catalog catalog_properties!(data_lake_access_properties! iceberg_optimization_properties!)
  create_database_default_permissions*(principal!) create_table_default_permissions*(principal!)
  federated_catalog! target_redshift_catalog!
aws_glue_catalog_table_optimizer
  configuration!(orphan_file_deletion_configuration!(iceberg_configuration!)
  retention_configuration!(iceberg_configuration!))
aws_guardduty_malware_protection_plan protected_resource!(s3_bucket!)
aws_imagebuilder_lifecycle_policy policy_detail*(action!(include_resources!)
  exclusion_rules!(amis!(last_launched!)) filter!) resource_selection!
aws_inspector2_filter filter_criteria*(finding_status=findingStatuses*
  vulnerable_packages*(architecture! file_path! name! release! source_lambda_layer_arn!
  source_layer_hash! version!))
aws_iot_billing_group properties!
aws_lakeformation_data_cells_filter table_data!(column_wildcard! row_filter!(all_rows_wildcard!))
aws_lakeformation_opt_in resource_data*(database! lf_tag! table!
  table_with_columns!(column_wildcard!))
aws_lakeformation_resource_lf_tag database! lf_tag! table! table_with_columns!(column_wildcard!)
aws_lambda_capacity_provider permissions_config! vpc_config!
aws_lambda_event_source_mapping queues!
aws_lambda_layer_version filename=code
aws_lexv2models_bot_locale voice_settings!
aws_lexv2models_slot_type value_selection_setting!
aws_m2_application definition!
aws_m2_environment high_availability_config! storage_configuration!(efs! fsx!)
aws_medialive_multiplex_program multiplex_program_settings!(service_descriptor!
  video_settings!(statmux_settings!))
aws_neptunegraph_graph vector_search_configuration!
aws_networkfirewall_firewall firewall_status=firewallStatuses*
aws_networkfirewall_tls_inspection_configuration
  tls_inspection_configuration!(server_certificate_configuration!(check_certificate_revocation_status!))
aws_networkfirewall_vpc_endpoint_association subnet_mapping!
  vpc_endpoint_association_status=vpcEndpointAssociationStatuses*
aws_networkflowmonitor_scope target*(target_identifier!(target_id!))
aws_observabilityadmin_centralization_rule_for_organization
  rule!(destination!(destination_logs_configuration!(backup_configuration!
  log_group_name_configuration! logs_encryption_configuration!))
  source!(source_logs_configuration!))
aws_observabilityadmin_telemetry_pipeline configuration!
aws_observabilityadmin_telemetry_rule rule!
aws_observabilityadmin_telemetry_rule_for_organization rule!
aws_odb_cloud_autonomous_vm_cluster maintenance_window!
aws_odb_cloud_exadata_infrastructure maintenance_window!
aws_odb_cloud_vm_cluster data_collection_options!
aws_opensearch_application iam_identity_center_options!
aws_opensearchserverless_security_config saml_options!
aws_osis_pipeline buffer_options! encryption_at_rest_options!
  log_publishing_options!(cloudwatch_log_destination!) vpc_options!
aws_outposts_capacity_task instances_to_exclude!
aws_pipes_pipe enrichment_parameters!(http_parameters!(path_parameter_values!))
  target_parameters!(http_parameters!(path_parameter_values!))
aws_prometheus_query_logging_configuration destination*(cloudwatch_logs! filters!)
aws_prometheus_scraper destination!(amp!) role_configuration! source!(eks! vpc!)
aws_prometheus_workspace_configuration limits_per_label_set*(limits!)
aws_qbusiness_application attachments_configuration! encryption_configuration!
aws_quicksight_custom_permissions capabilities!
aws_quicksight_iam_policy_assignment identities!
aws_quicksight_refresh_schedule schedule!(schedule_frequency!(refresh_on_day!))
aws_redshift_idc_application authorized_token_issuer!
  service_integration!(lake_formation!(lake_formation_query!) redshift!(connect!)
  s3_access_grants!(read_write_access!))
aws_rekognition_stream_processor data_sharing_preference! input!(kinesis_video_stream!)
  notification_channel! output!(kinesis_data_stream! s3_destination!)
  regions_of_interest*(bounding_box!) settings!(connected_home! face_search!)
aws_resiliencehub_resiliency_policy policy!(az! hardware! region! software!)
aws_resourceexplorer2_view filters!
aws_route53_records_exclusive resource_record_set*(alias_target! cidr_routing_config! geolocation!
  geoproximity_location!(coordinates!))
aws_route53domains_delegation_signer_record signing_attributes!
aws_route53domains_domain admin_contact! registrant_contact! tech_contact!
aws_s3_bucket_abac abac_status!
aws_s3_bucket_metadata_configuration
  metadata_configuration!(inventory_table_configuration!(encryption_configuration!)
  journal_table_configuration!(encryption_configuration! record_expiration!))
aws_s3_directory_bucket location!
aws_s3control_access_grant access_grants_location_configuration! grantee!
aws_s3control_directory_bucket_access_point_scope scope!
aws_s3tables_table metadata!(iceberg!(schema!))
aws_s3tables_table_bucket_replication rule!
aws_s3tables_table_replication rule!
aws_s3vectors_index metadata_configuration!
aws_sagemaker_algorithm inference_specification!(containers*(additional_s3_data_source! base_model!
  model_data_source!(s3_data_source!(hub_access_config! model_access_config!)) model_input!))
  training_specification!(additional_s3_data_source!
  supported_hyper_parameters*(range!(categorical_parameter_range_specification!
  continuous_parameter_range_specification! integer_parameter_range_specification!)))
  validation_specification!(validation_profiles!(training_job_definition!(input_data_config*(data_source!(file_system_data_source!
  s3_data_source!(hub_access_config! model_access_config!)) shuffle_config!) output_data_config!
  resource_config!(instance_placement_config!) stopping_condition!)
  transform_job_definition!(transform_input!(data_source!(s3_data_source!)) transform_output!
  transform_resources!)))
aws_sagemaker_hyper_parameter_tuning_job autotune! config!(objective! parameter_ranges!
  resource_limits! strategy_config!(hyperband_strategy_config!)
  tuning_job_completion_criteria!(best_objective_not_improving! convergence_detected!))
  training_job_definition!(algorithm_specification! checkpoint_config! hyper_parameter_ranges!
  hyper_parameter_tuning_resource_config! input_data_config*(data_source!(file_system_data_source!
  s3_data_source!(hub_access_config! model_access_config!)) shuffle_config!) output_data_config!
  resource_config!(instance_placement_config!) stopping_condition! tuning_objective! vpc_config!)
  training_job_definitions*(algorithm_specification! checkpoint_config! hyper_parameter_ranges!
  hyper_parameter_tuning_resource_config! input_data_config*(data_source!(file_system_data_source!
  s3_data_source!(hub_access_config! model_access_config!)) shuffle_config!) output_data_config!
  resource_config!(instance_placement_config!) stopping_condition! tuning_objective! vpc_config!)
  warm_start_config!
aws_sagemaker_labeling_job human_task_config!(annotation_consolidation_config!
  public_workforce_task_price!(amount_in_usd!) ui_config!) input_config!(data_attributes!
  data_source!(s3_data_source! sns_data_source!))
  labeling_job_algorithms_config!(labeling_job_resource_config!(vpc_config!)) output_config!
aws_sagemaker_model_card security_config!
aws_sagemaker_model_card_export_job output_config!
aws_sagemaker_training_job
  algorithm_specification!(training_image_config!(training_repository_auth_config!))
  checkpoint_config! debug_hook_config! experiment_config! infra_check_config!
  input_data_config*(data_source!(file_system_data_source! s3_data_source!(hub_access_config!
  model_access_config!)) shuffle_config!) mlflow_config! model_package_config! output_data_config!
  profiler_config! remote_debug_config! resource_config!(instance_placement_config!)
  retry_strategy! serverless_job_config! session_chaining_config! stopping_condition!
  tensor_board_output_config! vpc_config!
aws_securityhub_automation_rule actions*(finding_fields_update!(note! severity! workflow!))
  criteria!(compliance_status=complianceStatuses* created_at*(date_range!)
  first_observed_at*(date_range!) last_observed_at*(date_range!) note_updated_at*(date_range!)
  updated_at*(date_range!) workflow_status=workflowStatuses*)
aws_securityhub_automation_rule_v2 action!(external_integration_configuration!
  finding_fields_update!) criteria!
aws_securityhub_connector_v2 connector_provider!(jira_cloud! service_now!)
aws_securityhub_insight filters!(compliance_status=complianceStatuses*
  resource_aws_iam_access_key_status=resourceAwsIamAccessKeyStatuses*
  workflow_status=workflowStatuses*)
aws_securitylake_aws_log_source source!
aws_securitylake_custom_log_source configuration!(crawler_configuration! provider_identity!)
aws_securitylake_data_lake configuration!(lifecycle_configuration!(expiration!)
  replication_configuration!)
aws_securitylake_subscriber source*(aws_log_source_resource! custom_log_source_resource!)
  subscriber_identity!
aws_securitylake_subscriber_notification configuration!(https_notification_configuration!
  sqs_notification_configuration!)
aws_sns_topic_subscription topic_arn=topic
aws_ssmcontacts_rotation recurrence!(monthly_settings*(hand_off_time!)
  shift_coverages*(coverage_times*(end! start!)) weekly_settings*(hand_off_time!))
aws_ssmquicksetup_configuration_manager configuration_definition!
aws_ssoadmin_application portal_options!(sign_in_options!)
aws_ssoadmin_trusted_token_issuer trusted_token_issuer_configuration!(oidc_jwt_configuration!)
aws_timestreaminfluxdb_db_cluster log_delivery_configuration!(s3_configuration!)
  maintenance_schedule!
aws_timestreaminfluxdb_db_instance log_delivery_configuration!(s3_configuration!)
  maintenance_schedule!
aws_timestreamquery_scheduled_query error_report_configuration!(s3_configuration!)
  notification_configuration!(sns_configuration!) schedule_configuration!
  target_configuration!(timestream_configuration!(multi_measure_mappings!))
aws_transfer_web_app endpoint_details!(vpc!) identity_provider_details!(identity_center_config!)
aws_verifiedpermissions_identity_source
  configuration!(cognito_user_pool_configuration!(group_configuration!)
  open_id_connect_configuration!(group_configuration! token_selection!(access_token_only!
  identity_token_only!)))
aws_verifiedpermissions_policy definition!(static! template_linked!(principal! resource!))
aws_verifiedpermissions_policy_store validation_settings!
aws_verifiedpermissions_schema definition!
aws_vpc_route_server_peer bgp_options!
aws_vpclattice_resource_configuration resource_configuration_definition!(arn_resource!
  dns_resource! ip_resource!)
aws_wafv2_web_acl_rule_group_association
  managed_rule_group!(managed_rule_group_configs!(aws_managed_rules_acfp_rule_set!(request_inspection!(address_fields!
  email_field! password_field! phone_number_fields! username_field!)
  response_inspection!(body_contains! header! json! status_code!))
  aws_managed_rules_anti_ddos_rule_set!(client_side_action_config!(challenge!))
  aws_managed_rules_atp_rule_set!(request_inspection!(password_field! username_field!)
  response_inspection!(body_contains! header! json! status_code!))
  aws_managed_rules_bot_control_rule_set!)
  rule_action_override*(action_to_use!(allow!(custom_request_handling!) block!(custom_response!)
  captcha!(custom_request_handling!) challenge!(custom_request_handling!)
  count!(custom_request_handling!))))
  rule_group_reference!(rule_action_override*(action_to_use!(allow!(custom_request_handling!)
  block!(custom_response!) captcha!(custom_request_handling!) challenge!(custom_request_handling!)
  count!(custom_request_handling!)))) visibility_config!
aws_workspacesweb_data_protection_settings
  inline_redaction_configuration!(inline_redaction_pattern*(custom_pattern!))
aws_workspacesweb_session_logger event_filter!(all!) log_configuration!(s3!)
aws_workspacesweb_user_settings cookie_synchronization_configuration! toolbar_configuration!
aws_xray_indexing_rule rule!(probabilistic!)
`;
