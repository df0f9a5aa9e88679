atomsmith_add_test(NAME compat_host SOURCES host.cpp)
atomsmith_add_test(NAME compat_device SOURCES device.cu code_saturne.cu)
