// Asio's own functions are compiled once, here, and not in every file that includes Asio.

#include <boost/asio/impl/src.hpp>
#include <boost/asio/ssl/impl/error.ipp>
