# cmake -DCHECK=<CheckIncludes.cmake> -DLIB=<lib> -P: the check must pass a folder with its uses, and fail it without one.
execute_process(COMMAND ${CMAKE_COMMAND} -DFOLDER=${LIB}/diag "-DALLOWED=diag;base" -P ${CHECK} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} -DFOLDER=${LIB}/diag -DALLOWED=diag -P ${CHECK} RESULT_VARIABLE status
                ERROR_VARIABLE complaint)
if(status EQUAL 0 OR NOT complaint MATCHES "lib/base")
  message(FATAL_ERROR "an include of lib/base went unnoticed")
endif()
