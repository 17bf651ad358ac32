#pragma once

#include <string>
#include <vector>

#include "shared/os/system.hpp"

// How each system is told to run the node at login. Text only: nothing here touches the machine.
namespace spoke::node {

enum class ServiceManager { systemd, launchd, task_scheduler };

// Of the system that this is built for.
ServiceManager own_service_manager();

// Paths are text, so that any system's can be made on any other.
struct ServiceRequest {
  std::string program;
  std::string home;  // SPOKE_HOME.
  std::string log;
  std::string user_home;
  Environment environment;  // The user's. The service keeps only a few of these.
};

struct ServiceFile {
  std::string path;
  std::string text;
};

struct ServiceDefinition {
  using Commands = std::vector<std::vector<std::string>>;

  std::vector<ServiceFile> files;  // It is installed if the first is there.
  Commands enable;                 // These leave a running node alone.
  Commands start;
  Commands disable;
  std::string advice;
};

// Fails if a path or a variable cannot be written so that the manager reads it back unchanged.
Result<ServiceDefinition> define_service(ServiceManager manager, const ServiceRequest& request);

}  // namespace spoke::node
