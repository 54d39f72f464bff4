# Run at every build: writes OUTPUT, which defines `source_commit`, if the commit has changed.
execute_process(
  COMMAND git --git-dir=.git describe --always --abbrev=12 --dirty --exclude=*
  WORKING_DIRECTORY ${SOURCE}
  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(commit STREQUAL "")
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT
  "namespace twinray {\nconst char* source_commit() { return \"@commit@\"; }\n}\n")
